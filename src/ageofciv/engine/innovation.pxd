cdef inline int innovation_place(State s, int tile) noexcept
cdef inline int check_buyer(State s) noexcept
cdef inline Refusal check_tile(State s, int tile) noexcept
cdef inline Refusal check_purchase(State s, int tile) noexcept
cdef inline void offer_purchases(State s, MoveList moves) noexcept
cdef void buy(State s, int tile) noexcept
