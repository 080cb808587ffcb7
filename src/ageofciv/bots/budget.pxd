cdef double KEPT_BACK

cpdef double share_of_turn(State s, const int[::1] history, int count) noexcept nogil
cdef inline double left_after(int choices) noexcept nogil
@cython.locals(choices=int, nth=int)
cdef int choices_made(State s, const int[::1] history, int count) noexcept nogil
@cython.locals(whole=int)
cpdef int iterations_for(double share, double a_turn) noexcept nogil
cpdef int edges_for(int iterations, int most) noexcept nogil
