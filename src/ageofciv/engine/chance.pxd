cdef unsigned long long WORD, STRIDE, FIRST_MIX, SECOND_MIX

@cython.final
cdef class Chance:
    cdef unsigned long long counter
    cpdef unsigned long long word(self) noexcept
    cpdef int below(self, int limit) noexcept
    cpdef list shuffled(self, list cards)
