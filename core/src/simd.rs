//! Picks the instruction set at run time: AVX2 where there is one, and otherwise whatever the
//! target always has, such as SSE2 or NEON.

/// The one vector operation that compilers do not find by themselves.
pub(crate) trait Vectors: Copy {
    /// Bit `i` is set where `bytes[i]` is `wanted`.
    fn find(self, bytes: &[u8; 32], wanted: u8) -> u32;
}

/// Work that is compiled once for each instruction set. Only what is inlined into `run` gets the
/// wider instructions, so `run` and all that it calls are `#[inline(always)]`.
pub(crate) trait Job {
    type Output;

    fn run(self, vectors: impl Vectors) -> Self::Output;
}

/// Runs `job` on the best instruction set, or on the `portable` one.
#[inline(always)]
pub(crate) fn dispatch<J: Job>(job: J, portable: bool) -> J::Output {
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
}

#[cfg(target_arch = "x86_64")]
impl Vectors for pulp::x86::V3 {
    #[inline(always)]
    fn find(self, bytes: &[u8; 32], wanted: u8) -> u32 {
        let matches = self.cmp_eq_u8x32(pulp::cast(*bytes), self.splat_u8x32(wanted));
        self.avx2._mm256_movemask_epi8(pulp::cast(matches)) as u32
    }
}

#[cfg(test)]
mod tests {
    use super::{Job, Vectors, dispatch};

    /// Checks `find` at every offset, and gives the name of the instruction set.
    struct Check;

    impl Job for Check {
        type Output = &'static str;

        fn run(self, vectors: impl Vectors) -> &'static str {
            for offset in 0..32 {
                let mut bytes = [b'.'; 32];
                bytes[offset] = b'#';
                assert_eq!(vectors.find(&bytes, b'#'), 1 << offset);
                assert_eq!(vectors.find(&bytes, b'.'), !(1 << offset));
            }
            core::any::type_name_of_val(&vectors)
        }
    }

    #[test]
    fn each_instruction_set_is_picked_when_available_and_finds_bytes() {
        assert!(dispatch(Check, true).ends_with("Portable"));
        #[cfg(target_arch = "x86_64")]
        assert_eq!(dispatch(Check, false).ends_with("V3"), pulp::x86::V3::is_available());
    }
}
