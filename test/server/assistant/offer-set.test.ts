import * as fc from "fast-check";
import { OfferSet } from "../../../server/assistant/belief/offer-set.ts";

const OFFER_COUNT = 640;
const offers = (most) =>
  fc
    .uniqueArray(fc.nat(OFFER_COUNT - 1), { maxLength: most, size: "max" })
    .map((list) => Uint32Array.from(list).sort());

test.each([
  ["few offers, kept as a list", 20],
  ["many offers, kept as bits", 400],
])("a set of %s marks just its own and leaves other flags", (_, most) =>
  fc.assert(
    fc.property(offers(most), offers(300), (members, pool) => {
      const marks = new Uint16Array(pool.length).fill(1);
      new OfferSet(members, OFFER_COUNT).mark(marks, pool, 4);
      expect([...marks]).toEqual([...pool].map((offer) => (members.includes(offer) ? 5 : 1)));
    }),
    { seed: 1 },
  ),
);
