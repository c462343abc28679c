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
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = pulp::x86::V3::try_new().filter(|_| !portable) {
        return avx2.vectorize(
            #[inline(always)]
            || job.run(avx2),
        );
    }
    let _ = portable;
    run_portable(job)
}

#[inline(never)]
fn run_portable<J: Job>(job: J) -> J::Output {
    job.run(Portable)
}

#[derive(Clone, Copy)]
struct Portable;

impl Vectors for Portable {
    #[inline(always)]
    fn find(self, bytes: &[u8; 32], wanted: u8) -> u32 {
        /// Multiplying by this gathers the low bits of eight bytes in the top byte.
        const GATHER: u64 = 0x0102_0408_1020_4080;
        let matches: [u64; 4] = pulp::cast(bytes.map(|byte| u8::from(byte == wanted)));
        let gather = |eight| (u64::from_le(eight).wrapping_mul(GATHER) >> 56) as u8;
        u32::from_le_bytes(matches.map(gather))
    }

    #[inline(always)]
    fn transpose(self, words: [u32; 6]) -> [u8; 32] {
        // Four matrices of 8×8 bits. Each swap turns the blocks of one size.
        let matrices: [u64; 4] = core::array::from_fn(|part| {
            let byte = |word: &u32| u64::from((word >> (8 * part)) as u8);
            let rows = words.iter().rfold(0, |rows, word| rows << 8 | byte(word));
            let swaps =
                [(7, 0x00aa_00aa_00aa_00aa), (14, 0x0000_cccc_0000_cccc), (28, 0xf0f0_f0f0)];
            let swap = |bits: u64, &(by, mask): &(u32, u64)| {
                let differ = (bits ^ bits >> by) & mask;
                bits ^ differ ^ differ << by
            };
            swaps.iter().fold(rows, swap).to_le()
        });
        pulp::cast(matrices)
    }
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
        let quarters = pulp::cast([
            0_u64,
            0x0101_0101_0101_0101,
            0x0202_0202_0202_0202,
            0x0303_0303_0303_0303,
        ]);
        let bits: pulp::u8x32 = pulp::cast([0x8040_2010_0804_0201_u64; 4]);
        let mut bytes = self.splat_u8x32(0);
        for (index, word) in words.into_iter().enumerate() {
            let spread =
                self.avx2._mm256_shuffle_epi8(pulp::cast(self.splat_u32x8(word)), quarters);
            let is_set = self.cmp_eq_u8x32(self.and_u8x32(pulp::cast(spread), bits), bits);
            bytes = self
                .or_u8x32(bytes, self.and_u8x32(pulp::cast(is_set), self.splat_u8x32(1 << index)));
        }
        pulp::cast(bytes)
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
                    let (mut words, mut expected) = ([0; 6], [0; 32]);
                    (words[index], expected[offset]) = (1 << offset, 1 << index);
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
