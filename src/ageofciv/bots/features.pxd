@cython.final
cdef class Features:
    cdef readonly int count, stage, sure_points
    cdef readonly int rows[MAX_SUMMED_ROWS]
    cdef inline void set_scalar(self, int scalar, int value) noexcept nogil
    cdef inline void add_ability(self, int index, int role) noexcept nogil
    cdef inline void add_list(self, State s, int ability_list, int role) noexcept nogil
    cdef inline void add_card(self, State s, int card, int role) noexcept nogil
    @cython.locals(is_acting=int, turns=int)
    cpdef void extract(self, State s, int seat) noexcept nogil

@cython.locals(step=int, has_dawned=bint, wars=int, plagues=int, perils=int, own_next_round=int)
cdef void encode_time(Features features, State s, int seat, int turns) noexcept nogil
cdef void encode_means(Features features, State s, int seat) noexcept nogil
@cython.locals(points=int, workers=int, wonders=int)
cdef void encode_rivals(Features features, State s, int seat) noexcept nogil
cdef void encode_available_slots(Features features, State s, int seat) noexcept nogil
cdef inline bint is_dormant(State s, int seat, int index) noexcept nogil
cdef void encode_holdings(Features features, State s, int seat, int turns) noexcept nogil
cdef void encode_market(Features features, State s, int seat, int turns) noexcept nogil
cdef void encode_rivals_cards(Features features, State s, int seat) noexcept nogil
@cython.locals(tokens=int)
cdef void encode_tokens_and_decisions(Features features, State s, int seat) noexcept nogil
@cython.locals(beyond=int, role=int)
cdef void encode_offers(Features features, State s, int seat) noexcept nogil
cdef void encode_track(Features features, State s, int turns) noexcept nogil
cdef inline int phase_of(State s) noexcept nogil
