//! Pretending to be other processors, so that small jobs reach every path of every back end.

use crate::kernel::arch;
use crate::kernel::machine::{Machine, PRETENDED};

/// Runs `test` on this processor, and with plain loops alone. Then it runs it on each back end,
/// treating every job as small, as middling and as huge. On the best one, the last two also run with deep queues.
pub fn on_each_machine(mut test: impl FnMut(Machine)) {
    let (real, never) = (Machine::detect(), usize::MAX / 4);
    let planned = arch::backends().iter().flat_map(|&backend| {
        [(never, never), (0, never), (0, 0)].map(|(near, far)| Machine {
            backend,
            few_elements: 0,
            near_bytes: near,
            own_bytes: near,
            far_bytes: far,
            far_transposed_bytes: far,
            has_deep_queues: false,
            has_stack_to_spare: true,
            may_pack_records: true,
        })
    });
    let deep = planned.clone().take(3).skip(1).map(|machine| Machine { has_deep_queues: true, ..machine });
    for machine in [real, Machine { few_elements: never, ..real }].into_iter().chain(planned).chain(deep) {
        PRETENDED.set(Some(machine));
        test(machine);
    }
    PRETENDED.set(None);
}

/// For the rest of this machine's turn, a transpose of so many bytes is just large enough to come from main memory.
pub fn count_as_far(bytes: usize) {
    let machine = Machine::detect();
    PRETENDED.set(Some(Machine { far_transposed_bytes: machine.far_transposed_bytes.min(bytes), ..machine }));
}
