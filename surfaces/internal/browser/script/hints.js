// Words for the purpose of a control, beyond its name.

const ICON_CLASS = /^(?:fa|bi|mdi|ti|ri|pi|la|bx|ion|lucide|feather|octicon|glyphicon|icon|icons|ico|oi|ph|uil|anticon|el-icon|tabler-icon|i-\w+)-+(.+)$|^(.+)-icon$/;
const ICON_NOISE = /^(fw|lg|sm|xs|\dx|solid|regular|light|spin|only|button|btn|svg|icon|left|right|start|end|small|large|root|wrapper)$/;
const STYLE_WORDS = /^(btn|button|link|ui|icon|item|nav|js|is|has|mui|css|root|base|sm|md|lg|xs|xl|small|medium|large|mini|tiny|outline|outlined|primary|secondary|default|light|dark|text|bg|basic|d|flex|block|inline|none|center|form|control|input|group|list|action|active|size|color|rounded|border|w|h|[mp][setblrxy]?|col|float|end|start)$/;
const TEST_IDS = ['data-testid', 'data-test-id', 'data-test', 'data-cy', 'data-qa'];

const spaced = (text) => text.replace(/([a-z])([A-Z])/g, '$1 $2').replace(/[^\p{L}\p{N}]+/gu, ' ').trim().toLowerCase();
const fileStem = (url) => (url.startsWith('data:') ? '' : url.replace(/\?.*/, '').split(/[/#]/).pop().replace(/\.\w+$/, ''));
const isGenerated = (id) => /^[:«_\d]|\d{3}|^(?=.*\d)[a-zA-Z\d]{16,}$|^(ember|react|radix|headlessui|mui|mat-|el-id|rc[-_]|v-\d|__)|[0-9a-f]{8}/.test(id);

function iconWords(el) {
  const classes = classOf(el).split(/\s+/);
  const words = classes.map((name) => name.match(ICON_CLASS)).filter(Boolean).map((match) => match[1] || match[2]);
  if (el.matches('i.icon')) words.push(classes.filter((name) => name !== 'icon').join(' '));
  if (LIGATURE_ICON.test(classOf(el))) words.push(el.textContent);
  if (el.localName === 'use') words.push(fileStem(attr(el, 'href') || attr(el, 'xlink:href')));
  if (el.localName === 'img') words.push(fileStem(attr(el, 'src')));
  if (el.style?.backgroundImage.startsWith('url(')) words.push(fileStem(el.style.backgroundImage.slice(5, -2)));
  if (el.localName === 'svg') words.push(attr(el, 'data-testid').replace(/Icon$/, ''));
  if (el.localName.endsWith('-icon')) words.push(attr(el, 'name'));
  words.push(attr(el, 'data-icon'), attr(el, 'icon'), attr(el, 'data-lucide'), attr(el, 'data-feather'));
  return words.map(spaced).filter((word) => !ICON_NOISE.test(word));
}

const partsOf = (el) => [el, ...(isField(el) ? [] : all('*', el).slice(0, 12))];

const hintsOf = memo((el) => {
  const parts = partsOf(el);
  const id = attr(el, 'id');
  const hints = [...namesOf(el).slice(1), ...parts.map(tooltipOf), ...parts.flatMap(iconWords)];
  hints.push(...[isGenerated(id) ? '' : id, ...TEST_IDS.map((name) => attr(el, name)), attr(el, 'name'), attr(el, 'rel') === 'next' ? 'next' : ''].map(spaced));
  if (!/\p{L}/u.test(nameOf(el))) {
    const meaningful = (word) => /^[a-z]{3,}$/.test(word) && !STYLE_WORDS.test(word);
    hints.push(marksOf(el).split(' ').filter(meaningful).slice(0, 4).join(' '));
  }
  const seen = new Set([nameOf(el).toLowerCase(), '']);
  return hints.filter((hint) => hint.length <= 80 && !seen.has(hint.toLowerCase()) && seen.add(hint.toLowerCase())).slice(0, 8);
});

const shownHeadings = memo(() => all(HEADINGS).filter((el) => isShown(el) && textOf(el)));

// sectionOf gives the nearest legend, caption or heading above an element.
function sectionOf(el) {
  const group = closest(parentOf(el), (up) => up.matches('fieldset, table, details, [role=group], [role=radiogroup]') && !!(up.querySelector(':scope > :is(legend, caption, summary)') || attr(up, 'aria-label') || attr(up, 'aria-labelledby')));
  if (group && titlesOf(group).length) return titlesOf(group)[0];
  const above = (heading) => heading.compareDocumentPosition(el) & Node.DOCUMENT_POSITION_FOLLOWING && areaOf(heading) === areaOf(el);
  const heading = shownHeadings().findLast(above);
  return heading ? shorten(textOf(heading), 80) : '';
}
