cpdef void skip_to_turn_of(State s, int seat) noexcept
