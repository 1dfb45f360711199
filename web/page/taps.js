// A double tap is one act. Its second half would otherwise press whatever the first uncovered.

/** Desktops allow half a second from press to press. This runs from the first one's release. */
const DOUBLE_TAP = { ms: 450, px: 14 };

let last = { x: 0, y: 0, time: -Infinity };
let isSecond = false;

/** Tell whether the press now being handled is the second half of a double tap. */
export function isSecondTap() {
  return isSecond;
}

/** @param {PointerEvent} event */
function notePress({ x, y, timeStamp }) {
  const isNear = Math.hypot(x - last.x, y - last.y) < DOUBLE_TAP.px;
  isSecond = isNear && timeStamp - last.time < DOUBLE_TAP.ms;
}

/** @param {PointerEvent} event */
function noteRelease({ x, y, timeStamp }) {
  if (!isSecond) last = { x, y, time: timeStamp };
}

/** @param {KeyboardEvent} event */
function noteKey({ repeat }) {
  isSecond = repeat;
}

addEventListener("pointerdown", notePress, { capture: true });
addEventListener("pointerup", noteRelease, { capture: true });
addEventListener("keydown", noteKey, { capture: true });
