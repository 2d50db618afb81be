/** The link if it is http(s) or relative. Anything else, such as `javascript:`, gives undefined. */
export function safeLink(text: string | undefined): string | undefined {
  const link = text?.trim();
  if (!link || /[\p{Cc}\\]/u.test(link)) return undefined;
  if (/^https?:\/\/[^/]/i.test(link)) return link;
  if (link.startsWith("www.")) return `https://${link}`;
  return /^[^/?#]*:/.test(link) || !/[/.?]/.test(link) ? undefined : link;
}

/** The first of several links in one cell. A comma also occurs inside the links of image services. */
export function firstLink(text: string): string | undefined {
  if (/^[^\s,;|]*$/.test(text)) return safeLink(text);
  const between = /[|;\n]|,\s|[,\s](?=https?:\/\/)|(?<=\.(?:jpe?g|png|webp|gif|avif))[,\s]/i;
  return safeLink(text.trim().split(between, 1)[0]);
}
