use crate::Frame;
use crate::faults::{Fault, leave_out};

pub(crate) fn spoil(fault: &Fault, frame: &mut Frame) {
    if fault.name == "far-faces" && !fault.is_fixed {
        leave_out(frame, "depth-first");
    }
}
