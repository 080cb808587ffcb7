cdef inline int means_of(State s) noexcept nogil

@cython.final
cdef class LastTurn:
    cdef Tree seen
    cdef State start, here, after
    cdef MoveList moves
    cdef int[::1] shorter, last_move, opening, promise, queue
    cdef int most_tries, lines, first_longer, best_move
    cdef readonly int tries_left, best_points
    cdef long long best_result

    cpdef int offer(self, State s) noexcept nogil
    @cython.locals(first=int, kept=int, place=int)
    cpdef int count_out(self, State s) noexcept nogil
    cdef void reach(self, int line) noexcept nogil
    @cython.locals(nth=int)
    cdef void extend(self, int line) noexcept nogil
    @cython.locals(goes_on=bint, result=cython.longlong)
    cdef void judge(self, State s, int line, int move) noexcept nogil
    cdef inline void enqueue(self, int promise) noexcept nogil
