cpdef int arriving_card(State s, int round_number) noexcept nogil
cdef void lose_worker(State s, int seat, int peril) noexcept nogil
cdef inline int next_start_seat(State s) noexcept nogil
cpdef int turns_since_own(State s) noexcept nogil
cdef void note_war(State s, int seat, int result) noexcept nogil
@cython.locals(moment=int)
cdef void wage_war(State s) noexcept nogil
cpdef int event_of(State s, int round_number) noexcept nogil
cdef void begin_event(State s) noexcept nogil
cdef void end_round(State s) noexcept nogil
cdef void end_game(State s) noexcept nogil
cpdef int deciding_count(State s, int seat, int other) noexcept nogil
cdef bint finishes_ahead(State s, int seat, int other) noexcept nogil
cpdef int final_place(State s, int seat) noexcept nogil
