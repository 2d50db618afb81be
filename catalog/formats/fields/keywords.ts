import { keyOf, keysOf, remembering } from "./text.ts";

const YES = "true, yes, y, x, on, ja, j, oui, si, sim, tak, ano, evet, да, так, wahr, vrai, verdadero, vero, 是, はい";
const NO = "false, no, n, off, nein, non, nao, nee, nej, nei, nie, ne, hayır, нет, ні, falsch, faux, falso, 否, いいえ";

const IN_STOCK = `in stock, available, available for order, available now, backorder, on backorder, preorder, presale,
  low, low stock, limited, limited stock, limited availability, few left, unlimited, made to order, online only,
  in store only, auf lager, lieferbar, sofort lieferbar, verfügbar, vorrätig, en stock, disponible, disponibile,
  disponível, em estoque, op voorraad, i lager, på lager, dostępny, skladem, stokta, в наличии, есть, под заказ, 在庫あり, 有货`;
const OUT_OF_STOCK = `out of stock, out, oos, sold, sold out, no stock, not in stock, unavailable, not available,
  currently unavailable, temporarily unavailable, temporarily out of stock, coming soon, reserved, ausverkauft,
  nicht auf lager, nicht lieferbar, nicht verfügbar, nicht vorrätig, vergriffen, épuisé, rupture, en rupture,
  rupture de stock, indisponible, agotado, sin stock, no disponible, esaurito, non disponibile, esgotado, indisponível,
  uitverkocht, niet op voorraad, slut, slutsåld, niedostępny, brak, vyprodáno, tükendi, нет в наличии, 在庫なし, 缺货`;

const SHOWN = `active, published, publish, live, public, visible, enabled, online, listed, approved, ok, current, both,
  catalog, search, catalog search, everywhere, new, sale, on sale, for sale, clearance, featured, bestseller, normal, aktiv,
  veröffentlicht, sichtbar, actif, publié, en ligne, activo, publicado, attivo, pubblicato, ativo, actief,
  gepubliceerd, aktywny, aktif, активен, активный, опубликован, опубликовано, 公開, 上架`;
const HIDDEN = `draft, archived, unlisted, unpublished, private, hidden, inactive, disabled, deleted, trash, pending,
  none, nowhere, offline, internal, discontinued, entwurf, inaktiv, brouillon, inactif, borrador, inactivo, bozza, rascunho,
  concept, inactief, verborgen, vervallen, gesperrt, archiviert, oculto, archivado, descatalogado, baja, черновик`;

function table(yes: string, no: string): (text: string) => boolean | undefined {
  const meanings = new Map([
    ...keysOf(yes).map((key) => [key, true] as const),
    ...keysOf(no).map((key) => [key, false] as const),
  ]);
  return remembering((text) => {
    const number = numberIn(text);
    if (number !== undefined) return number > 0;
    if (/^[✓✔✅]/.test(text)) return true;
    if (/^[✗✘❌]/.test(text)) return false;
    return meanings.get(keyOf(text.replace(/^https?:\/\/schema\.org\//, "")));
  });
}

/** The number that a cell holds. Spreadsheets put an apostrophe before a minus sign. */
export function numberIn(text: string | undefined): number | undefined {
  if (!text) return undefined;
  const plain = text.normalize("NFKC").trim().replace(/^'/, "").replace("−", "-");
  return /^[+-]?\d+([.,]\d+)?(e[+-]?\d+)?$/i.test(plain) ? Number(plain.replace(",", ".")) : undefined;
}

/** Each gives undefined for text that it does not know. */
export const isYes = table(YES, NO);
export const allowsBackorder = table(`${YES}, continue, notify, allow`, `${NO}, deny`);
export const stockWord = table(IN_STOCK, OUT_OF_STOCK);
const isAvailableWord = table(`${YES}, ${IN_STOCK}`, `${NO}, ${OUT_OF_STOCK}, discontinued, none`);
/** Also reads "3 in stock", "10+" and "Out of stock - due in May". */
export const isAvailable = remembering((text) => {
  const count = /^(?:[>~] ?|only )?(\d+) ?(?:\+|pcs|units?|stk\.?|шт\.?|in stock|available|left.*)?$/i.exec(text)?.[1];
  return isAvailableWord(count ?? text) ?? stockWord(text.split(/[(,.:;–—]| - /, 1)[0]!);
});
export const isShown = table(`${YES}, ${SHOWN}, ${IN_STOCK}, ${OUT_OF_STOCK}`, `${NO}, ${HIDDEN}`);

const PLACEHOLDERS = new Set(
  "- -- --- – — n/a N/A null NULL NaN nan undefined #N/A #REF! #VALUE! #DIV/0! #NUM! #NAME?".split(" "),
);

/** What people and programs write in place of an empty cell. */
export function isPlaceholder(text: string): boolean {
  return text.length < 10 && PLACEHOLDERS.has(text);
}
