cdef tuple PILE_KINDS

@cython.final
cdef class Deal:
    cdef int sizes[KINDS]
    cdef short cards[ALL_PILES]
    cdef inline int card(self, int kind, int place) noexcept nogil
    cdef void shuffle(
        self, CardArrays arrays, int players, bint world_change, bint innovation, RandomGenerator rng
    ) noexcept nogil
    cdef void draw(self, CardArrays arrays, int kind, int most, RandomGenerator rng) noexcept nogil
    cdef list pile(self, int kind)
    cdef void stack(self, int kind, list pile)
    cdef void lay_out(self, State s) noexcept nogil

cpdef list shuffle_deal(
    CardArrays arrays, int players, bint world_change, bint innovation, RandomGenerator rng
)
cdef State empty_table(CardArrays arrays, int players, int rules, int options, list coins)
cpdef State new_game(
    CardArrays arrays, int players, int rules, int options, list coins, list piles
)
