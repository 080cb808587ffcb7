cdef int exact_points(State s, int seat) noexcept
cdef inline int soft_max(int first, int second, int softness) noexcept
cdef inline bint awaits_card(State s) noexcept
cdef bint will_a_card_be_taken(State s) noexcept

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
    cdef void shuffle_pile(self) noexcept
    cpdef bint run(self, int iterations) noexcept
    cpdef list results(self)
    cpdef list expected(self, int node)
    cdef void iterate(self) noexcept
    cdef void advance(self, State s, int move) noexcept
    cdef inline int lead(self, int node, int seat) noexcept
    @cython.locals(reach=int)
    cdef int edge_to_try(self, int node) noexcept
    cdef void sample_cards(self, State s) noexcept
    cdef void expand(self, int node) noexcept
    cdef void estimate(self, int child, int parent) noexcept
    @cython.locals(weight=cython.longlong, weights=cython.longlong, is_solved=int)
    cdef void update(self, int node) noexcept
