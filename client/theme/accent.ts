export const DEFAULT_ACCENT = "#1f6f5c";

/** Black or white, whichever has more WCAG contrast with a colour written #rrggbb. */
export function textColorOn(color: string): string {
  const linear = (at: number): number => {
    const channel = parseInt(color.slice(at, at + 2), 16) / 255;
    return channel <= 0.04045 ? channel / 12.92 : ((channel + 0.055) / 1.055) ** 2.4;
  };
  const luminance = 0.2126 * linear(1) + 0.7152 * linear(3) + 0.0722 * linear(5);
  return (luminance + 0.05) ** 2 > 1.05 * 0.05 ? "#000" : "#fff";
}

/** The style that an element of class "whittle" needs. */
export function accentStyle(color: string): Record<string, string> {
  const accent = /^#[\da-f]{6}$/i.test(color) ? color : DEFAULT_ACCENT;
  return { "--accent": accent, "--on-accent": textColorOn(accent) };
}
