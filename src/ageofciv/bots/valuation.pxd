ctypedef long long Worth

cdef inline Worth coin_worth(int turns) noexcept
cdef inline Worth worker_worth(int turns) noexcept
cdef int perils_ahead(State s, int turns, int peril) noexcept
cdef int war_chance(State s, int seat, int result) noexcept

@cython.locals(worth=Worth)
cdef Worth gain_worth(State s, int seat, int index, int turns) noexcept
@cython.locals(rounds=int)
cdef int uses_left(State s, int seat, int index, int expected) noexcept
cdef Worth exchange_surplus(State s, int seat, int index, int turns) noexcept
cdef int placements_a_turn(State s, int seat, int index) noexcept
cdef void make_good_exchanges(State s, int turns) noexcept
cdef Worth slot_surplus(State s, int seat, int index, int turns) noexcept
cdef int expected_moments(State s, int seat, int timing, int turns) noexcept

@cython.locals(worth=Worth, may_decline=bint)
cdef Worth list_worth(State s, int seat, int index, int turns) noexcept
cdef Worth purse_worth(State s, int seat, int turns) noexcept
cdef Worth people_worth(State s, int seat, int turns) noexcept

@cython.locals(worth=Worth, best=Worth)
cdef Worth board_worth(State s, int seat, int turns) noexcept

@cython.locals(worth=Worth)
cpdef Worth turn_worth(State s, State scratch, int closing, int foresight) noexcept
