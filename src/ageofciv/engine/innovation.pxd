cdef inline int innovation_place(State s, int tile) noexcept
cdef inline Refusal check_purchase(State s, int tile) noexcept
cdef void offer_purchases(State s, MoveList moves) noexcept
cdef void buy(State s, int tile) noexcept
