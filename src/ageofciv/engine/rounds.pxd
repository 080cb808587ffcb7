cpdef int arriving_card(State s, int round_number) noexcept
cdef int war_result(State s, int seat) noexcept
cdef void lose_worker(State s, int seat, int peril) noexcept
cdef inline int next_start_seat(State s) noexcept
cpdef int turns_since_own(State s) noexcept
cdef void note_war(State s, int seat, int result) noexcept
@cython.locals(winners=int, losers=int)
cdef void wage_war(State s) noexcept
cpdef int event_of(State s, int round_number) noexcept
cdef void begin_event(State s) noexcept
cdef void end_round(State s) noexcept
cdef void end_game(State s) noexcept
cpdef int deciding_count(State s, int seat, int other) noexcept
cdef bint finishes_ahead(State s, int seat, int other) noexcept
cpdef int final_place(State s, int seat) noexcept
