// The kernels of ../src in CuTe C++: the same tiles, threads, swizzles and pipeline, behind the
// same signatures. All but copy_ragged handle only sizes that the tiles divide.
#include <cute/tensor.hpp>

using namespace cute;

extern "C" __global__ void __launch_bounds__(256)
    transpose(float* dst, float const* src, unsigned rows, unsigned columns) {
  auto tile = Shape<_64, _64>{};
  auto readers = Layout<Shape<_8, _32>, Stride<_32, _1>>{};
  auto writers = Layout<Shape<_32, _8>, Stride<_1, _32>>{};
  __shared__ float memory[64 * 64];
  auto staging = make_tensor(make_smem_ptr(memory),
                             composition(Swizzle<5, 0, 6>{}, make_layout(tile, LayoutRight{})));

  auto shape = make_shape(int(rows), int(columns));
  auto place = idx2crd(int(blockIdx.x), ceil_div(shape, tile));
  auto from = local_tile(make_tensor(make_gmem_ptr(src), shape, LayoutRight{}), tile, place);
  auto to = local_tile(make_tensor(make_gmem_ptr(dst), shape, LayoutLeft{}), tile, place);

  copy(local_partition(from, readers, threadIdx.x), local_partition(staging, readers, threadIdx.x));
  __syncthreads();
  copy(local_partition(staging, writers, threadIdx.x), local_partition(to, writers, threadIdx.x));
}

extern "C" __global__ void __launch_bounds__(256)
    copy_matrix(float* dst, float const* src, unsigned rows, unsigned columns) {
  auto tile = Shape<_4, _512>{};
  auto deal = make_tiled_copy(Copy_Atom<UniversalCopy<uint128_t>, float>{},
                              Layout<Shape<_2, _128>, Stride<_128, _1>>{}, Layout<Shape<_1, _4>>{});
  auto mine = deal.get_slice(threadIdx.x);

  auto matrix = make_layout(make_shape(int(rows), int(columns)), LayoutRight{});
  auto place = make_coord(blockIdx.y, blockIdx.x);
  auto from = mine.partition_S(local_tile(make_tensor(make_gmem_ptr(src), matrix), tile, place));
  auto to = mine.partition_D(local_tile(make_tensor(make_gmem_ptr(dst), matrix), tile, place));

  auto registers = make_fragment_like(to);
  copy(deal, from, registers);
  copy(deal, registers, to);
}

extern "C" __global__ void __launch_bounds__(256)
    copy_ragged(float* dst, float const* src, unsigned rows, unsigned columns) {
  auto tile = Shape<_4, _512>{};
  auto deal = make_tiled_copy(Copy_Atom<UniversalCopy<float>, float>{},
                              Layout<Shape<_2, _128>, Stride<_128, _1>>{}, Layout<Shape<_1, _4>>{});
  auto mine = deal.get_slice(threadIdx.x);

  auto shape = make_shape(int(rows), int(columns));
  auto place = make_coord(int(blockIdx.y), int(blockIdx.x));
  auto from = mine.partition_S(local_tile(make_tensor(make_gmem_ptr(src), shape, LayoutRight{}), tile, place));
  auto to = mine.partition_D(local_tile(make_tensor(make_gmem_ptr(dst), shape, LayoutRight{}), tile, place));
  auto coords = mine.partition_S(local_tile(make_identity_tensor(shape), tile, place));

  CUTE_UNROLL
  for (int i = 0; i < size(coords); ++i) {
    if (elem_less(coords(i), shape)) to(i) = from(i);
  }
}

extern "C" __global__ void __launch_bounds__(128)
    gemm_f16(float* c, half_t const* a, half_t const* b, unsigned m, unsigned n, unsigned k) {
  auto factor_tile = Shape<_128, _32>{};
  auto ring = composition(Swizzle<2, 3, 3>{}, Layout<Shape<_128, _32, _3>, Stride<_32, _1, _4096>>{});
  __shared__ alignas(128) half_t memory_a[cosize(ring)];
  __shared__ alignas(128) half_t memory_b[cosize(ring)];
  auto ring_a = make_tensor(make_smem_ptr(memory_a), ring);
  auto ring_b = make_tensor(make_smem_ptr(memory_b), ring);

  auto matrix = [](auto* data, unsigned rows, unsigned columns) {
    return make_tensor(make_gmem_ptr(data), make_shape(int(rows), int(columns)), LayoutRight{});
  };
  auto tiles_a = local_tile(matrix(a, m, k), factor_tile, make_coord(blockIdx.x, _));
  auto tiles_b = local_tile(matrix(b, n, k), factor_tile, make_coord(blockIdx.y, _));
  auto tile_c = local_tile(matrix(c, m, n), Shape<_128, _128>{}, make_coord(blockIdx.x, blockIdx.y));
  int steps = size<2>(tiles_a);

  auto fetcher = make_tiled_copy(Copy_Atom<SM80_CP_ASYNC_CACHEGLOBAL<uint128_t>, half_t>{},
                                 Layout<Shape<_32, _4>, Stride<_4, _1>>{}, Layout<Shape<_1, _8>>{});
  auto fetching = fetcher.get_slice(threadIdx.x);
  auto fetch_both = [&](int step, int stage) {
    step = ::min(step, steps - 1);
    copy(fetcher, fetching.partition_S(tiles_a)(_, _, _, step), fetching.partition_D(ring_a)(_, _, _, stage));
    copy(fetcher, fetching.partition_S(tiles_b)(_, _, _, step), fetching.partition_D(ring_b)(_, _, _, stage));
    cp_async_fence();
  };

  auto mma = make_tiled_mma(SM80_16x8x16_F32F16F16F32_TN{}, Layout<Shape<_2, _2>>{}, Tile<_32, _32, _16>{});
  auto multiplying = mma.get_slice(threadIdx.x);
  auto fragments_a = multiplying.partition_fragment_A(ring_a(_, _, 0));
  auto fragments_b = multiplying.partition_fragment_B(ring_b(_, _, 0));
  auto share_c = multiplying.partition_C(tile_c);
  auto sums = multiplying.make_fragment_C(share_c);
  clear(sums);

  auto ldmatrix = Copy_Atom<SM75_U32x4_LDSM_N, half_t>{};
  auto loader_a = make_tiled_copy_A(ldmatrix, mma);
  auto loader_b = make_tiled_copy_B(ldmatrix, mma);
  auto loading_a = loader_a.get_slice(threadIdx.x);
  auto loading_b = loader_b.get_slice(threadIdx.x);
  auto load = [&](int stage, auto half) {
    copy(ldmatrix, loading_a.partition_S(ring_a)(_, _, half, stage), loading_a.retile_D(fragments_a)(_, _, half));
    copy(ldmatrix, loading_b.partition_S(ring_b)(_, _, half, stage), loading_b.retile_D(fragments_b)(_, _, half));
  };
  auto multiply = [&](auto half) { gemm(mma, fragments_a(_, _, half), fragments_b(_, _, half), sums); };

  CUTE_UNROLL
  for (int stage = 0; stage < 3; ++stage) {
    fetch_both(stage, stage);
  }
  cp_async_wait<2>();
  __syncthreads();
  int reading = 0, next = 1, last = 2;
  load(reading, _0{});
  CUTE_NO_UNROLL
  for (int step = 0; step < steps; ++step) {
    load(reading, _1{});
    multiply(_0{});
    cp_async_wait<1>();
    __syncthreads();
    fetch_both(step + 3, reading);
    load(next, _0{});
    multiply(_1{});
    int done = reading;
    reading = next, next = last, last = done;
  }
  cp_async_wait<0>();

  CUTE_UNROLL
  for (int i = 0; i < size(sums); i += 2) {
    *reinterpret_cast<float2*>(&share_c(i)) = make_float2(sums(i), sums(i + 1));
  }
}
