export function showControls(..._:unknown[]){}
