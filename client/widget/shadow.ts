import css from "./widget.css?inline";

/** A shadow root with the widget's styles. A constructed sheet needs no allowance in the page's security policy. */
export function attachStyledShadow(host: HTMLElement): ShadowRoot {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  const shadow = host.attachShadow({ mode: "open" });
  shadow.adoptedStyleSheets = [sheet];
  return shadow;
}
