@cython.final
cdef class Sight:
    cdef readonly int count, stage, sure_points
    cdef int rows[MOST_ROWS]
    cdef inline void read(self, int gauge, int reading) noexcept
    cdef inline void see_ability(self, int index, int role) noexcept
    cdef inline void see_panel(self, State s, int panel, int role) noexcept
    cdef inline void see_card(self, State s, int card, int role) noexcept
    @cython.locals(is_acting=int, turns=int)
    cpdef void look(self, State s, int seat) noexcept

@cython.locals(step=int, has_dawned=bint, wars=int, plagues=int, perils=int, own_next_round=int)
cdef void look_at_time(Sight sight, State s, int seat, int turns) noexcept
cdef void look_at_means(Sight sight, State s, int seat) noexcept
cdef void look_at_rivals(Sight sight, State s, int seat) noexcept
cdef void look_at_free_slots(Sight sight, State s, int seat) noexcept
cdef inline bint is_dormant(State s, int seat, int index) noexcept
cdef void look_at_holdings(Sight sight, State s, int seat, int turns) noexcept
cdef void look_at_market(Sight sight, State s, int seat, int turns) noexcept
cdef void look_at_offers(Sight sight, State s, int seat) noexcept
cdef void look_at_track(Sight sight, State s, int turns) noexcept
