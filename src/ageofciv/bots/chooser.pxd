@cython.final
cdef class Chooser:
    cdef readonly Search search
    cdef readonly Ranking ranking
    cdef readonly LastTurn last_turn
    cdef RandomGenerator rng
    cdef Guards guards
    cdef State after
    cdef int[::1] looks
    cdef int error, most_edges, iterations_left
    cdef double a_turn

    cpdef void set_level(self, double iterations, int error, int most_edges) noexcept nogil
    cpdef void follow(self, RandomGenerator rng) noexcept nogil
    cdef int choose(self, State s, const int[::1] history, int count) noexcept nogil
    @cython.locals(works=int, move=int, nth=int)
    cpdef int sure_move(self, State s, const int[::1] history, int count) noexcept nogil
    cpdef void begin(self, State s, int iterations) noexcept nogil
    cpdef bint think(self, int most) noexcept nogil
    cpdef int pick(self, State s, const int[::1] history, int count) noexcept nogil
    @cython.locals(is_early=bint)
    cdef int sound_move(self, State s) noexcept nogil
    cdef bint keeps_going(self, State s, int move) noexcept nogil
    @cython.locals(best=int)
    cdef int best_work(self, State s, int otherwise) noexcept nogil
    @cython.locals(top=int, move=int)
    cpdef int misjudge(self, State s, int best, int expected) noexcept nogil
    @cython.locals(spread=int, greed=int, bias=int)
    cdef void overrate(self, State s, long long to_come) noexcept nogil
