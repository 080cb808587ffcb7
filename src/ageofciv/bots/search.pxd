cdef int exact_points(State s, int seat) noexcept nogil
cdef inline int soft_max(int first, int second, int softness) noexcept nogil
cdef inline bint awaits_card(State s) noexcept nogil
cdef bint will_a_card_be_taken(State s) noexcept nogil

@cython.final
cdef class Search:
    cdef readonly Evaluator evaluator
    cdef readonly Tree tree
    cdef MoveList options, forced
    cdef State root, here, after
    cdef RandomGenerator rng
    cdef int pile_size, softness, depth
    cdef bint has_begun
    cdef int pile[MAX_SECTION]
    cdef int path[DEEPEST]
    cdef long long totals[MAX_PLAYERS]

    cpdef void begin(self, State s, RandomGenerator rng)
    cdef void restart(self, State s) noexcept nogil
    cdef void shuffle_pile(self) noexcept nogil
    cpdef bint run(self, int iterations) noexcept nogil
    cpdef bint is_exact(self) noexcept nogil
    cpdef list results(self)
    cpdef list expected(self, int node)
    cdef void iterate(self) noexcept nogil
    cdef void advance(self, State s, int move) noexcept nogil
    cdef inline int lead(self, int node, int seat) noexcept nogil
    @cython.locals(reach=int)
    cdef int edge_to_try(self, int node) noexcept nogil
    cdef void sample_cards(self, State s) noexcept nogil
    cdef void expand(self, State s, int node) noexcept nogil
    cdef void estimate(self, State s, int child, int parent) noexcept nogil
    @cython.locals(weight=cython.longlong, weights=cython.longlong, is_solved=int)
    cdef void update(self, int node) noexcept nogil
