//! The frame buffer, linked as a program for a Cortex-M4.
#![no_std]
#![no_main]

use core::hint::black_box;
use frame_buffer::{BLANK, Columns, Rows, draw, frame_copy, frame_map};
use strida::prelude::*;

/// The board's start-up code passes the two buffers, which are too large for a stack.
#[unsafe(no_mangle)]
extern "C" fn _start(frame: &mut Tensor<u16, Rows>, display: &mut Tensor<u16, Columns>) -> ! {
    frame.copy_from(&BLANK);
    draw(frame, (2, 5), 0x001f);
    loop {
        let send = if black_box(true) { frame_copy } else { frame_map };
        black_box(send)(display, frame);
    }
}

#[panic_handler]
fn halt(_: &core::panic::PanicInfo) -> ! {
    loop {
        core::hint::spin_loop();
    }
}
