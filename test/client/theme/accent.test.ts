import { accentStyle, DEFAULT_ACCENT, textColorOn } from "../../../client/theme/accent.ts";

// Black and white have equal contrast with a grey between #757575 and #767676.
test.each([
  ["#757575", "#fff"],
  ["#767676", "#000"],
  ["#ffe600", "#000"],
  ["#0000ff", "#fff"],
])("text on %s is %s", (color, expected) => expect(textColorOn(color)).toBe(expected));

test("anything but a colour gives the default", () => {
  expect(accentStyle("red; display: none")["--accent"]).toBe(DEFAULT_ACCENT);
});
