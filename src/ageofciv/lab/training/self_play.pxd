cdef inline int card_taken(int move) noexcept

@cython.final
cdef class SelfPlay:
    cdef Search search
    cdef RandomGenerator rng
    cdef Features features
    cdef MoveList legal
    cdef int iterations, noise, wild_percent, trace_percent, choices, wisher
    cdef readonly int count
    cdef readonly long long work
    cdef list rows
    cdef short[::1] column_of, is_wished, columns
    cdef int[::1] starts, stages, labels, sources, promised, hoped

    cpdef bint is_full(self) noexcept
    @cython.locals(card=int, move=int, first=int, last_mover=int, drawn=int, rival=int)
    cpdef void play(self, State s, list deck, int wisher, list wishes)
    cdef void look(self, State s, int seat) noexcept
    @cython.locals(best=int, chosen=int, place=int, is_wild=bint)
    cdef int choose(self, State s) noexcept
    @cython.locals(chosen=int, highest=int, lead=int)
    cdef int best_edge(self, int noise) noexcept
    @cython.locals(chosen=int, found=int)
    cdef int wished_edge(self, State s) noexcept
    @cython.locals(place=int, surprise=cython.longlong)
    cdef void label(self, State s, int first) noexcept
