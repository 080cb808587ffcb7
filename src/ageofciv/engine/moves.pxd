ctypedef long long Refusal

cdef inline int low_bits(long long value, int bits) noexcept nogil
cdef inline int make_move(int kind, int card, int nth) noexcept nogil
cdef inline int with_target(int move, int target) noexcept nogil
cdef inline int kind_of(int move) noexcept nogil
cdef inline int card_of(int move) noexcept nogil
cdef inline int nth_of(int move) noexcept nogil
cdef inline int target_of(int move) noexcept nogil
cdef inline Refusal shortfall(int reason, long long need, long long have) noexcept nogil

@cython.final
cdef class MoveList:
    cdef int count, tries_left
    cdef bint is_lent
    cdef State trial
    cdef int moves[MAX_MOVES]
    cdef inline void add(self, int move) noexcept nogil
    cdef inline void add_if(self, int move, bint is_legal) noexcept nogil
    @cython.locals(found=bint)
    cdef bint has(self, int move) noexcept nogil

cdef MoveList _shared_moves
cdef inline MoveList borrow_moves()
cdef inline int effect_subject(int ability, int operation, int number) noexcept nogil
