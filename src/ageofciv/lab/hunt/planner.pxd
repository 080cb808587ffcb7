cdef void move_meekly(State s, MoveList moves) noexcept
cdef inline bint is_action(int step) noexcept

@cython.final
cdef class Planner:
    cdef RandomGenerator rng
    cdef MoveList legal
    cdef State start, s
    cdef list played
    cdef bint seeks_long_turn, may_redeal
    cdef public bint may_rise_again
    cdef readonly int points, longest, worth
    cdef int first_wanted, second_wanted, written, made, used
    cdef long long effort
    cdef unsigned char is_banned[MAX_CARDS]
    cdef int wonders_left[ROUNDS]
    cdef int[PLAN_SIZE] best, kept, draft, line

    cpdef void begin(self, State s, list plan, bint may_redeal)
    @cython.locals(limit=int, worth=int, kept_worth=int)
    cpdef void improve(self, int effort, int heat) noexcept
    cdef void change(self) noexcept
    @cython.locals(turn=int, first=int, end=int, place=int, later=int, other=int)
    cdef void change_step(self, int way) noexcept
    @cython.locals(cards=list, place=int, fresh=int, old=int, card=int, target=int)
    cdef void redeal(self, int kind, int first, int places, int end) noexcept
    cdef void lay_out(self) noexcept
    @cython.locals(s=State, seat=int, moves=int, lacking=int, card=int, nearness=int)
    cdef int play_draft(self) noexcept
    @cython.locals(read=int, end=int, step=int)
    cdef bint play_turn(self) noexcept
    cdef inline bint is_turn_over(self) noexcept
    cdef bint is_allowed(self, int move) noexcept
    @cython.locals(start=int, nth=int)
    cdef void repeat(self, int cycle, int first) noexcept
    @cython.locals(last=int, spare=int, move=int)
    cdef void play_any(self) noexcept
    cdef inline void write(self, int step) noexcept
    cdef void play(self, int move) noexcept
    cdef inline void note_use(self, int card) noexcept
