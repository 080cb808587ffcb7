cdef inline int innovation_place(State s, int tile) noexcept nogil
cdef inline int check_buyer(State s) noexcept nogil
cdef inline Refusal check_tile(State s, int tile) noexcept nogil
cdef inline Refusal check_purchase(State s, int tile) noexcept nogil
cdef inline void offer_purchases(State s, MoveList moves) noexcept nogil
cdef void buy(State s, int tile) noexcept nogil
