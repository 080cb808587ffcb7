ctypedef unsigned long long Bits

cdef extern from *:
    """
    #if defined(__GNUC__)
    #define ageofciv_lowest_bit(bits) __builtin_ctzll(bits)
    #else
    static int ageofciv_lowest_bit(unsigned long long bits) {
        int number = 0;
        while (!(bits >> number & 1)) number++;
        return number;
    }
    #endif
    """
    int lowest_bit "ageofciv_lowest_bit"(Bits bits) noexcept nogil

cdef inline Bits only_bit(int number) noexcept nogil:
    return <Bits>1 << number
