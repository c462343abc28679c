//! Picks the instruction set at run time: AVX2 where there is one, and otherwise whatever the
//! target always has, such as SSE2 or NEON.

/// The vector operations that compilers do not find by themselves.
pub(crate) trait Vectors: Copy {
    /// Bit `i` is set where `bytes[i]` is `wanted`.
    fn find(self, bytes: &[u8; 32], wanted: u8) -> u32;

    /// Bit `j` of byte `i` is bit `i` of `words[j]`.
    fn transpose(self, words: [u32; 6]) -> [u8; 32];
}

/// Work that is compiled once for each instruction set. Only what is inlined into `run` gets the
/// wider instructions, so `run` and all that it calls are `#[inline(always)]`.
pub(crate) trait Job {
    type Output;

    fn run(self, vectors: impl Vectors) -> Self::Output;
}

/// Runs `job` on the best instruction set, or on the `portable` one.
#[inline(always)]
pub(crate) fn dispatch<J: Job>(portable: bool, job: J) -> J::Output {
    if portable {
        return run_portable(job);
    }
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = pulp::x86::V3::try_new() {
        return avx2.vectorize(
            #[inline(always)]
            || job.run(avx2),
        );
    }
    run_portable(job)
}

/// Most computers never run this copy of the job, so it stays out of the caller's code. That makes
/// the program 6% smaller.
#[inline(never)]
fn run_portable<J: Job>(job: J) -> J::Output {
    job.run(Portable)
}

/// The same operations on plain words of 64 bits.
#[derive(Clone, Copy)]
struct Portable;

impl Vectors for Portable {
    #[inline(always)]
    fn find(self, bytes: &[u8; 32], wanted: u8) -> u32 {
        let matches = bytes.map(|byte| u8::from(byte == wanted));
        let groups_of_eight: [u64; 4] = pulp::cast(matches);
        u32::from_le_bytes(groups_of_eight.map(gather_low_bits))
    }

    #[inline(always)]
    fn transpose(self, words: [u32; 6]) -> [u8; 32] {
        // Each byte of the six words makes a matrix of 8×8 bits, whose last two rows are empty.
        let matrices: [u64; 4] = core::array::from_fn(|byte_index| {
            let mut matrix = 0;
            for word in words.iter().rev() {
                let row = (word >> (8 * byte_index)) as u8;
                matrix = (matrix << 8) | u64::from(row);
            }
            transpose_matrix(matrix).to_le()
        });
        pulp::cast(matrices)
    }
}

/// Makes one byte of eight bytes that are each 0 or 1.
#[inline(always)]
const fn gather_low_bits(bytes: u64) -> u8 {
    /// This shifts the bit of byte `i` to bit `i` of the top byte, and no two bits ever meet.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let product = u64::from_le(bytes).wrapping_mul(GATHER);
    (product >> 56) as u8
}

/// Mirrors a matrix of 8×8 bits at its diagonal. In each block of 2×2, then of 4×4 and then of 8×8,
/// the two corners off the diagonal change places.
#[inline(always)]
const fn transpose_matrix(matrix: u64) -> u64 {
    let matrix = swap_bits(matrix, 0x00aa_00aa_00aa_00aa, 7);
    let matrix = swap_bits(matrix, 0x0000_cccc_0000_cccc, 14);
    swap_bits(matrix, 0x0000_0000_f0f0_f0f0, 28)
}

/// Swaps each bit of `mask` with the bit that is `distance` places above it.
#[inline(always)]
const fn swap_bits(bits: u64, mask: u64, distance: u32) -> u64 {
    let differences = (bits ^ (bits >> distance)) & mask;
    bits ^ differences ^ (differences << distance)
}

#[cfg(target_arch = "x86_64")]
impl Vectors for pulp::x86::V3 {
    #[inline(always)]
    fn find(self, bytes: &[u8; 32], wanted: u8) -> u32 {
        let matches = self.cmp_eq_u8x32(pulp::cast(*bytes), self.splat_u8x32(wanted));
        self.avx2._mm256_movemask_epi8(pulp::cast(matches)) as u32
    }

    #[inline(always)]
    fn transpose(self, words: [u32; 6]) -> [u8; 32] {
        // Byte `i` of the result is about bit `i` of a word. That is bit `i % 8` of byte `i / 8`.
        let byte_of_each = pulp::cast([[0_u8; 8], [1; 8], [2; 8], [3; 8]]);
        let bit_of_each: pulp::u8x32 = pulp::cast([[1_u8, 2, 4, 8, 16, 32, 64, 128]; 4]);
        let mut result = self.splat_u8x32(0);
        for (index, word) in words.into_iter().enumerate() {
            let copies = pulp::cast(self.splat_u32x8(word));
            let bytes = pulp::cast(self.avx2._mm256_shuffle_epi8(copies, byte_of_each));
            let bits = self.and_u8x32(bytes, bit_of_each);
            let all_ones_if_set = pulp::cast(self.cmp_eq_u8x32(bits, bit_of_each));
            let new_bits = self.and_u8x32(all_ones_if_set, self.splat_u8x32(1 << index));
            result = self.or_u8x32(result, new_bits);
        }
        pulp::cast(result)
    }
}

#[cfg(test)]
mod tests {
    use super::{Job, Vectors, dispatch};

    /// Checks both operations at every offset, and gives the name of the instruction set.
    struct Check;

    impl Job for Check {
        type Output = &'static str;

        fn run(self, vectors: impl Vectors) -> &'static str {
            for offset in 0..32 {
                let mut bytes = [b'.'; 32];
                bytes[offset] = b'#';
                assert_eq!(vectors.find(&bytes, b'#'), 1 << offset);
                assert_eq!(vectors.find(&bytes, b'.'), !(1 << offset));
                for index in 0..6 {
                    let mut words = [0; 6];
                    words[index] = 1 << offset;
                    let mut expected = [0; 32];
                    expected[offset] = 1 << index;
                    assert_eq!(vectors.transpose(words), expected);
                }
            }
            core::any::type_name_of_val(&vectors)
        }
    }

    #[test]
    fn each_instruction_set_is_picked_when_available_and_finds_bytes() {
        assert!(dispatch(true, Check).ends_with("Portable"));
        #[cfg(target_arch = "x86_64")]
        assert_eq!(dispatch(false, Check).ends_with("V3"), pulp::x86::V3::is_available());
    }
}
