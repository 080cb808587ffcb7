cpdef void give(State s, int card, int purse) noexcept nogil
cpdef void bring_to_market(State s, int civ) noexcept nogil
cpdef void set_reach(State s, int opened, int closed) noexcept nogil
