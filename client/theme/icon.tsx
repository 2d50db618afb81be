import type { VNode } from "preact";

// Paths on a 24 by 24 grid. Separate constants, so that each bundle keeps only those it draws.
export const BACK = "M15 5l-7 7 7 7";
export const CART = "M5 8h14l1 12H4zM9 11V7a3 3 0 016 0v4";
export const CHECK = "M5 13l4.5 4.5L19 7";
export const CLOSE = "M6 6l12 12M18 6L6 18";
export const DASH = "M7 12h10";
export const INFO = "M12 3a9 9 0 100 18 9 9 0 000-18M12 11v5M12 8v0";
export const LIST = "M3 7l2 2 4-4M3 17l2 2 4-4M13 7h8M13 17h8";
export const LOGO = "M4 6.5h16M7.5 12h9M11 17.5h2";
export const NEXT = "M9 5l7 7-7 7";
export const PENCIL = "M4 20l1-5L16 4l4 4L9 19z";
export const RESTART = "M4 4v5h5M4.5 9A8 8 0 114 13";
export const SEND = "M12 19V5M6 11l6-6 6 6";
export const UNDO = "M9 5L4 10l5 5M4 10h11a5 5 0 010 10h-3";

export function Icon({ path }: { path: string }): VNode {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={path} />
    </svg>
  );
}

export function Mark(): VNode {
  return (
    <span class="mark">
      <Icon path={LOGO} />
    </span>
  );
}
