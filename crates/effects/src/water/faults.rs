/// All of its faults are the shader's.
pub(crate) fn spoil(_: &crate::faults::Fault, _: &mut crate::Frame) {}
