cpdef void give(State s, int card, int purse) noexcept
