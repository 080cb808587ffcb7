# `setup.py` compiles a function that returns `vectorized` a second time, for processors with AVX2.
# Both give the same result, since neither reorders a sum.
cdef extern from *:
    """
    #include <math.h>
    #if defined(__x86_64__) && defined(__GNUC__)
    #define ageofciv_void_for_avx2 __attribute__((target("avx2"), flatten)) void
    #define ageofciv_has_avx2() __builtin_cpu_supports("avx2")
    #else
    #define ageofciv_void_for_avx2 void
    #define ageofciv_has_avx2() 0
    #endif
    """
    ctypedef void void_for_avx2 "ageofciv_void_for_avx2"
    bint has_avx2 "ageofciv_has_avx2"() noexcept nogil
    float square_root "sqrtf"(float number) noexcept

cdef inline float* floats_in(float[::1] numbers) noexcept:
    return &numbers[0]

cdef inline float* floats_from(float* numbers, Py_ssize_t start) noexcept:
    return numbers + start
