/**
 * What shops call their columns, by use. Case, accents, spacing and punctuation do not matter. Where a source has
 * several columns of one use, the earlier name wins.
 */
export const COLUMN_NAMES = {
  id: `id, product id, item id, entity id, article id, listing id, uuid, identifier, 识别码`,
  sku: `sku, variant sku, product code, item code, item number, item no, article number, article no, part number, part no,
    stock code, reference, ref, code, asin, artikelnummer, artikelnr, art nr, bestellnummer, produktnummer, ugs, referencia,
    código, codice, cod, codice articolo, riferimento, artikelcode, varenummer, kod, kod produktu, stok kodu, артикул, код,
    商品コード, 商品番号, 货号`,
  group: `item group id, group id, handle, url handle`,
  parent: `parent, parent id, parent sku, übergeordnetes produkt, superior, genitore, ascendente, hoofd, родительский`,
  title: `title, product name, product title, name, item name, item title, display name, produktname, artikelname,
    artikelbezeichnung, bezeichnung, titel, nom, nom du produit, titre, désignation, libellé, nombre, nombre del producto,
    título, nome, nome prodotto, nome do produto, titolo, naam, productnaam, namn, produktnamn, navn, produktnavn, nimi,
    tuotenimi, nazwa, nazwa produktu, název, název produktu, név, nume, denumire, ürün adı, isim, название, наименование,
    название товара, наименование товара, имя, назва, όνομα, الاسم, اسم المنتج, שם, 商品名, 名前, 商品名称, 名称, 产品名称, 상품명, 이름, tên,
    tên sản phẩm, nama, nama produk, model name, product, item, produkt, produit, producto, prodotto, produto, товар,
    artikel, article, artículo, articolo, model, modell, modèle, modelo`,
  description: `description, body html, description html, long description, full description, body, details, about, desc,
    content, beschreibung, produktbeschreibung, artikelbeschreibung, langtext, descripción, descrizione, descrição,
    beschrijving, omschrijving, beskrivning, beskrivelse, kuvaus, opis, popis, leírás, descriere, açıklama, описание, опис,
    περιγραφή, الوصف, 説明, 商品説明, 描述, 설명, mô tả, deskripsi`,
  summary: `short description, summary, subtitle, excerpt, kurzbeschreibung, description courte, résumé, descripción corta,
    breve descrizione, descrição curta, korte beschrijving, krótki opis, краткое описание, короткое описание`,
  category: `category, categories, product category, category path, category tree, breadcrumb, breadcrumbs, category name, main category, kategorie, kategorien,
    warengruppe, catégorie, catégories, categoría, categorías, categorieën, kategori, kategorier, kategoria, категория,
    категории, категорія, κατηγορία, カテゴリー, カテゴリ, 分类, 카테고리, danh mục, product type, department, famille, familia, rayon,
    productgroep, artikelgroep, produktgruppe, artikelgruppe, product group, раздел, группа, type, typ, tipo, тип, collection, google product category`,
  subcategory: `subcategory, subcategory name, unterkategorie, sous-catégorie, subcategoría, sottocategoria, подкатегория`,
  brand: `brand, brands, brand name, manufacturer, make, maker, marke, marken, hersteller, marque, marques, fabricant, marca,
    marcas, fabricante, produttore, merk, merken, märke, varumärke, marka, producent, značka, výrobce, бренд, бренды,
    производитель, ブランド, メーカー, 品牌, 브랜드`,
  tags: `tags, tag, keywords, labels, schlagwörter, schlagworte, étiquettes, mots-clés, etiquetas, tagi, метки, теги, タグ, 标签`,
  facets: `facets, variant facets, additional attributes, attributes, specifications, specs, properties`,
  price: `selling price, sell price, sales price, current price, final price, our price, price, variant price, retail price,
    unit price, base price, price amount, retail, sell, verkaufspreis, vk, vk preis, preis, bruttopreis, prix de vente, prix, tarif,
    precio de venta, precio venta, pvp, precio, prezzo di vendita, prezzo, preço de venda, preço, valor, verkoopprijs, prijs,
    pris, hinta, cena, ár, preț, fiyat, satış fiyatı, розничная цена, цена, ціна, стоимость, τιμή, السعر, מחיר, 販売価格, 価格, 售价,
    价格, 판매가, 가격, giá, harga`,
  "compare-at price": `compare at price, variant compare at price, regular price, original price, old price, was price,
    actual price, list price, market price, msrp, rrp, mrp, regulärer preis, normalpreis, streichpreis, uvp, tarif régulier,
    prix barré, precio normal, precio regular, prezzo di listino, preço normal, reguliere prijs, normale prijs, ordinarie pris,
    cena regularna, базовая цена, обычная цена, старая цена, 標準価格, 常规售价`,
  "sale price": `sale price, special price, discount price, discounted price, offer price, promo price, angebotspreis,
    aktionspreis, sonderpreis, tarif promo, prix promo, prix soldé, precio rebajado, precio de oferta, precio oferta,
    prezzo in offerta, prezzo scontato, preço promocional, actieprijs, aanbiedingsprijs, precio promoción, reapris, cena promocyjna, акционная цена,
    цена со скидкой, цена распродажи, セール価格, 促销价格`,
  "amount off": `discount amount`,
  "percent off": `discount percent`,
  "on sale": `on sale`,
  "sale start": `sale start`,
  "sale end": `sale end`,
  "sale dates": `sale price effective date`,
  currency: `currency, currency code, currency id, price currency, währung, devise, moneda, valuta, moeda, waluta, валюта`,
  availability: `availability, in stock, is in stock, available, is available, available for sale, stock status,
    availability status, available for order, verfügbarkeit, verfügbar, vorrätig, auf lager, lieferbar, en stock, disponibilité,
    disponible, disponibilidad, en inventario, disponibilità, em estoque, op voorraad, dostępność, в наличии, наличие`,
  "sold out": `sold out, out of stock, is sold out, is out of stock`,
  stock: `stock, inventory quantity, variant inventory qty, stock quantity, stock qty, stock on hand, stock level, stock count,
    inventory, inventory count, on hand, qty on hand, quantity on hand, quantity in stock, units in stock, count in stock,
    qty available, quantity available, available quantity, current stock, qty, quantity, bestand, lagerbestand, lager, menge,
    quantité, existencias, inventario, cantidad, giacenza, magazzino, quantità, estoque, quantidade, voorraad, lagersaldo, ilość,
    stan magazynowy, stok, остаток, запасы, количество, 在庫, 在庫数, 库存, 재고`,
  backorder: `backorders, backorders allowed, allow backorders, inventory policy, continue selling when out of stock`,
  "stock tracked": `track inventory, manage stock, track stock`,
  published: `published, is published, published on online store, publish, active, is active, enabled, is enabled, visible,
    is visible, visibility, visibility in catalog, catalog visibility, online, live, public, is public, listed, show,
    anzeigen, freigegeben, freigabe, veröffentlichen, mostrar, publicar, tonen, publiceren, afficher, status, product status, publish status, post status, listing status, veröffentlicht, aktiv,
    sichtbar, sichtbarkeit, sichtbarkeit im katalog, publié, actif, statut, visibilité, visibilité dans le catalogue, publicado,
    activo, visibilidad en el catálogo, pubblicato, attivo, visibilità nel catalogo, ativo, visibilidade no catálogo,
    gepubliceerd, actief, zichtbaar, zichtbaarheid in catalogus, publicerad, opublikowano, aktywny, aktif, опубликован,
    опубликовано, активен, активность, статус, видимость в каталоге, 公開済み, 已发布`,
  // These also mean a state of repair or of a country, so only words that are known to hide a product do so.
  state: `state, estado, stato, état, durum, 状态`,
  hidden: `hidden, is hidden, hide, draft, is draft, private, is private, archived, is archived, deleted, is deleted, disabled,
    inactive, unpublished, discontinued, is discontinued, internal only, do not publish, do not show, versteckt, entwurf,
    deleted at, archived at, blocked, gesperrt, ausblenden, ausgeblendet, gelöscht, inaktiv, archiviert, ocultar,
    descatalogado, bloqueado, inactivo, verborgen, verbergen, geblokkeerd, vervallen, brouillon, masqué, oculto, borrador, nascosto, скрыт`,
  url: `url, link, product url, product link, permalink, external url, page url, web url, lien, enlace, ссылка`,
  "cart url": `cart url, add to cart url, checkout link`,
  image: `image, image url, image link, image src, images, image urls, product image url, hosted image urls, main image,
    featured image, base image, image 1, img, img url, picture, picture url, photo, photo url, photos, assets, thumbnail, bild,
    bilder, bild url, imagen, imágenes, immagine, immagini, imagem, imagens, afbeelding, afbeeldingen, foto, zdjęcie, obrazki,
    изображение, изображения, фото, 画像, 图片`,
  "variant image": `variant image, variant image url, variant assets`,
  "option names": `option groups`,
  "option values": `option values`,
  popularity: `popularity, popularity rank`,
};

/** Words that leave a visibility column what it is: "Show on website", "Im Shop anzeigen". */
export const SHOP_WINDOW =
  /\b(in|im|on|en|op|auf|sur|from|the|der|de|la|el|le|web|site|website|webseite|(web|online)?shop|store|storefront|online|tienda|(web)?winkel|boutique|catalog|item|square)\b/g;

const SALE =
  "sale|promo(?:tion|cion)?|offer|special|discount|angebots?|aktions?|sonder|oferta|rebajas?|offerta|actie|aanbieding|valid[oa]?|gultig|geldig";
const FILLER = "(?:date|datum|fecha|data|price|preis|precio|prijs|on|of|de|la)*";
const saleDate = (edge: string): RegExp =>
  new RegExp(`^${FILLER}(?:(?:${SALE})${FILLER}(?:${edge})|(?:${edge})${FILLER}(?:${SALE}))${FILLER}$`);

/** Matched against a name's key: "Date sale price starts", "Aktionsende", "Fin de la oferta". */
export const SALE_START = saleDate("starts?|from|begin(?:s|nt?)?|von|ab|inicio|desde|debut|inizio|van|vanaf");
export const SALE_END = saleDate("end(?:s|et?)?|to|until|expir(?:es|y)|bis|fine?|hasta|tot|tm|einde?");

/** Attributes that show a table to have a row for each variant. */
export const SIZES =
  /^(size|variant|variation)( name)?$|^(größe|grösse|groesse|variante|talla|tamaño|maat|taille|taglia)$/;

/** What else may differ between the variants of one product. */
export const VARYING = /^(colou?r|farbe|kleur|couleur|colore|weight|gewicht|peso|poids)$/;

/** Columns that run a shop and tell a shopper nothing. Matched against a name's lower-case words. */
export const MACHINERY = new RegExp(
  [
    String.raw`\b(ids?|uuid|guid|skus?|gtin\d*|ean\d*|upc|isbn\d*|mpn|barcode|slug|handle$|urls?|links?|href|images?|img|thumbnail)\b`,
    String.raw`\b(seo|meta|tax|taxable|ecotax|vat|mw ?st|tva|iva|btw|shipping|fulfil+ment|inventory|stock|backorders?|discount)\b`,
    String.raw`\b(created|updated|modified|creation|published|timestamp|sort order|custom label|ads|adwords|reference)\b`,
    String.raw`^(position|index|unnamed.*|no|nr|row|#|\d*|unity|featured|is featured|identifier exists)$`,
    String.raw`^(minim(al|um) (order )?quantity|show price|text (when|fields)|uploadable|available (date|online)|(current|new) quantity)|available date$`,
  ].join("|"),
);

/** Attributes that are read even from a platform's export, whose other unknown columns are its own settings. */
export const WELL_KNOWN = /^(colou?r|size|material|pattern|gender|age group|condition|country of manufacture)$/;

/** Attributes whose cells hold several values. */
export const PLURAL =
  /^(features|highlights?|colou?rs|sizes|materials|flavou?rs|uses|occasions|allergens|certifications)$/;

export const MEASURES = /^(weight|length|width|height|depth)$/;

/** Words that leave a price column the selling price: "Price incl. VAT", "Prix TTC". */
export const PRICE_QUALIFIERS =
  /(?<= |^)(in|incl?|inkl|including|included|ex|excl?|exkl|sin|ohne|mit|zzgl|excluding|excluded|or|with|vat|tax|gst|mw ?st|iva|btw|con|ttc|gross|brutto|each|per (unit|item)|unitaire|unitario|cents?|pence|minor|units|dollars?|euros?|руб|грн)(?= |$)/g;
