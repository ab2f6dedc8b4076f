// CuTe's own `copy` on the CPU, as a multiple of memcpy in one interleaved run.
//
// With the headers that benches/compile-time/run.py describes unpacked in DIR:
//   g++ -std=c++17 -O3 -march=native -IDIR/cutlass_library/source/include \
//       $(printf -- '-I%s ' DIR/nvidia/*/include) copy.cpp -o copy && ./copy

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

#include <cute/tensor.hpp>

template <class Work>
double seconds(Work work) {
  work();  // Leaves the caches as this code leaves them.
  auto start = std::chrono::steady_clock::now();
  work();
  asm volatile("" ::: "memory");
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

template <class T, class Rows, class Columns>
void transpose(const char* name, Rows rows, Columns columns) {
  std::vector<T> src(rows * columns), dst(src.size());
  for (size_t k = 0; k < src.size(); ++k) src[k] = T(k % 251);
  auto shape = cute::make_shape(rows, columns);
  auto from = cute::make_tensor(src.data(), shape, cute::LayoutRight{});
  auto to = cute::make_tensor(dst.data(), shape, cute::LayoutLeft{});

  double by_memcpy = 1e9, by_cute = 1e9;
  for (int round = 0; round < 15; ++round) {
    by_memcpy = std::min(by_memcpy, seconds([&] { std::memcpy(dst.data(), src.data(), src.size() * sizeof(T)); }));
    by_cute = std::min(by_cute, seconds([&] { cute::copy(from, to); }));
  }
  for (size_t k = 0; k < src.size(); ++k) {
    if (dst[k % columns * rows + k / columns] != src[k]) std::abort();
  }
  std::printf("| %s | %.2f× |\n", name, by_cute / by_memcpy);
}

int main() {
  transpose<float>("f32 transpose 1024×1024", cute::Int<1024>{}, cute::Int<1024>{});
  transpose<float>("f32 transpose 1000×1003", cute::Int<1000>{}, cute::Int<1003>{});
  transpose<unsigned char>("u8 RGB to planes", cute::Int<1920 * 1080>{}, cute::Int<3>{});
}
