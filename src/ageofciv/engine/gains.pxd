cdef inline int clamp(int value, int least, int most) noexcept
cdef inline int times_paid(State s, int seat, int index) noexcept
cdef inline void owe(
    State s, int kind, int seat, int subject, int coins, int points, int workers
) noexcept
cdef inline void count_ability(State s, int seat, int index) noexcept
cdef inline void count_list(State s, int seat, int ability_list, int moment) noexcept
cdef void count_held(State s, int seat, int moment, int ability_lists) noexcept
cdef void demand(State s, int seat, int index, int times) noexcept
cdef inline void apply_sums(State s, int seat) noexcept
cdef void collect_demands(State s) noexcept
cdef inline void settle(State s, int seat) noexcept
cdef void settle_everyone(State s) noexcept
cdef inline void gain(State s, int kind, int seat, int subject, int coins, int workers) noexcept
cdef inline void trigger(State s, int seat, int moment) noexcept
cdef inline void pay(State s, int kind, int subject, int coins) noexcept
