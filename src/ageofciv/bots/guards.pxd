cdef inline bint is_stop(int move) noexcept nogil
cdef inline int gain_or_loss(int change) noexcept nogil
cdef void play_blind(State after, State s, int move) noexcept nogil
@cython.locals(turns=int, nth=int)
cpdef bint rested_last_turn(State s, const int[::1] history, int count) noexcept nogil

@cython.final
cdef class Guards:
    cdef Evaluator evaluator
    cdef State after, later
    cdef MoveList moves

    cdef int changes(self, State s, int move) noexcept nogil
    cpdef bint gains_nothing(self, State s, int move) noexcept nogil
    cpdef bint is_pure_gain(self, State s, int move) noexcept nogil
    cdef bint is_work(self, State s, int move) noexcept nogil
    @cython.locals(best=int, highest=int, worth=int)
    cpdef bint buys_in_vain(self, State s, int move) noexcept nogil
    cpdef bint strands(self, State s, int move) noexcept nogil
