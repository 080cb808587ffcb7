@cython.final
cdef class Ranking:
    cdef Guards guards
    cdef int[::1] moves, ranks, upper_bounds, progress
    cdef int count
    cdef bint is_exact

    cpdef void read(self, Search search) noexcept nogil
    cpdef void add(self, int move, int rank) noexcept nogil
    cdef int rank_of(self, int move) noexcept nogil
    @cython.locals(over_ending=int)
    cdef void rewind(self) noexcept nogil
    @cython.locals(top=int, is_higher=bint)
    cpdef int take(self, State s) noexcept nogil
    cdef int tried_rank(self, State s, int nth) noexcept nogil
