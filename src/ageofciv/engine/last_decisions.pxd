@cython.locals(points=int)
cdef int option_points(State s, int seat, int option, int times) noexcept nogil
@cython.locals(best=int, best_nth=int, most=int, is_wanted=bint, is_better=bint, is_idle=bint)
cdef bint take_best_option(State s, int seat) noexcept nogil
@cython.locals(rival=int)
cdef void accrue_last_decisions(State s, int seat) noexcept nogil
