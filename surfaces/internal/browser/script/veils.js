// Text that is laid out and painted, and that a person still cannot read.

function channelsOf(color) {
  const [red, green, blue, alpha = 1] = (color.startsWith('rgb') && color.match(/[\d.]+/g).map(Number)) || [];
  return red === undefined ? null : { rgb: [red, green, blue], alpha };
}

const BACKDROPS = 'img, video, canvas, svg, iframe, picture';
const isOpaque = (style) => (/^[\w-]+gradient\((?!.*(rgba|\/|url))/.test(style.backgroundImage) ? 1 : (channelsOf(style.backgroundColor)?.alpha ?? 1)) * style.opacity >= 0.95;
const blurs = (filter) => parseFloat(filter?.match(/blur\(([\d.]+)px/)?.[1]) >= 4;
const overlaysOf = (el) => ['::before', '::after'].map((side) => getComputedStyle(el, side)).filter((style) => style.content !== 'none' && style.position === 'absolute');
const encloses = (outer, inner) => outer.left <= inner.left + 1 && outer.right >= inner.right - 1 && outer.top <= inner.top + 2 && outer.bottom >= inner.bottom - 2;

// meltsInto reports whether text has the colour of the first of the layers under it that has one.
function meltsInto(el, layers) {
  const { webkitTextFillColor, textShadow, webkitTextStrokeWidth } = styleOf(el);
  const ink = channelsOf(webkitTextFillColor);
  if (!ink || textShadow !== 'none' || parseFloat(webkitTextStrokeWidth) || el instanceof SVGElement) return false;
  const ground = layers.find((layer) => layer.matches(BACKDROPS) || styleOf(layer).backgroundImage !== 'none' || !isTransparent(styleOf(layer).backgroundColor) || overlaysOf(layer).length);
  if (ground && (ground.matches(BACKDROPS) || styleOf(ground).backgroundImage !== 'none' || overlaysOf(ground).length)) return false;
  if (!ground && (window !== window.top || /dark/.test(styleOf(document.documentElement).colorScheme))) return false;
  const paper = channelsOf(ground ? styleOf(ground).backgroundColor : 'rgb(255, 255, 255)');
  return paper?.alpha === 1 && ink.rgb.every((channel, at) => Math.abs(channel - paper.rgb[at]) * ink.alpha < 10);
}

const isSunk = (el) => !!closest(el, (up) => styleOf(up).zIndex < 0);

// hides reports whether a layer keeps what is under it from being read. A person shuts a dialog or a menu, and scrolls out from under a bar.
function hides(layer, el, box) {
  if (holds(el, layer) && (layer === el || !!textOf(layer) || styleOf(layer).position !== 'absolute')) return false;
  if (holds(layer, el) && isOpaque(styleOf(layer)) && isSunk(el)) return true;
  if (holds(layer, el)) return overlaysOf(layer).some((style) => isOpaque(style) && parseFloat(style.height) >= box.bottom - box.top && parseFloat(style.width) >= box.right - box.left);
  const floating = closest(layer, (up) => /fixed|sticky/.test(styleOf(up).position) && !holds(up, el));
  const isStuck = () => isFixed(floating) && !declaredIn(floating).length && !inNotice(layer) && !topDialog();
  const passes = floating ? (coversViewport(layer) ? !!topDialog() && !isOpaque(styleOf(layer)) : !isStuck()) : /^(dialog|menu)$/.test(areaOf(layer)) || isNotice(layer) || !!closest(layer, '[role=tooltip], [role=listbox], .tooltip, .popover');
  return !passes && encloses(boxOf(layer), box) && isPainted(layer) && !closest(layer, (up) => styleOf(up).opacity < 0.95) && (isOpaque(styleOf(layer)) || layer.matches('img:not([src*=svg], [src$=".gif"]), video') || blurs(styleOf(layer).backdropFilter));
}

function wordsBox(el, words) {
  const node = nodesOf(el).find((one) => one.nodeType === Node.TEXT_NODE && one.data.trim() && one.data.includes(words));
  textRange.selectNodeContents(node || el);
  return textRange.getBoundingClientRect();
}

// inView looks at an element while it is in the middle of the window, and then scrolls everything back.
function inView(el, see) {
  const places = lineage(el, Infinity).map((up) => [up, up.scrollLeft, up.scrollTop]);
  const from = el.getBoundingClientRect();
  el.scrollIntoView({ block: 'center', inline: 'nearest', behavior: 'instant' });
  const to = el.getBoundingClientRect();
  const seen = see(to.left - from.left, to.top - from.top);
  for (const [up, left, top] of places) up.scrollTo({ left, top, behavior: 'instant' });
  return seen;
}

// allTakingHits looks while nothing lets the pointer through, since that does not let the eye through.
function allTakingHits(el, see) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync('* { pointer-events: auto !important }');
  const sheets = el.getRootNode().adoptedStyleSheets;
  sheets.push(sheet);
  try {
    return see();
  } finally {
    sheets.pop();
  }
}

// reachOf is the area in which an element's text can be brought into sight. A page may not scroll at all.
function reachOf(el) {
  const [root, body] = [document.documentElement, top()].map((one) => styleOf(one).overflowY);
  const isLocked = /hidden|clip/.test(root === 'visible' ? body : root) && window === window.top && !topDialog() && !closest(el, (up) => /auto|scroll/.test(styleOf(up).overflowY) || /\bps\b|scroll/.test(marksOf(up)));
  return isLocked ? overlap(areaInside(el), { ...EVERYWHERE, bottom: innerHeight }) : areaInside(el);
}

// shareInSight gives how much of the words, from 0 to 1, is not cut off by the edge of a box.
function shareInSight(el, words) {
  const nodes = [el, ...all('*', el)].flatMap(nodesOf).filter((node) => node.nodeType === Node.TEXT_NODE && node.data.length < LONG_TEXT);
  const shares = nodes.flatMap((node) =>
    [...node.data.matchAll(patternOf(words))].slice(0, 20).map(({ 0: said, index }) => {
      textRange.setStart(node, index);
      textRange.setEnd(node, index + said.length);
      const lines = [...textRange.getClientRects()];
      const widthInSight = (line, part = overlap(line, reachOf(parentOf(node)))) => (part.bottom - part.top > line.height / 2 ? Math.max(0, part.right - part.left) : 0);
      // Beside a line that ends in an ellipsis, the browser lists the part of it that is left.
      const whole = lines.filter((line) => !lines.some((other) => other.width > line.width && encloses(other, line)));
      return whole.reduce((sum, line) => sum + widthInSight(line), 0) / (whole.reduce((sum, line) => sum + line.width, 0) || 1);
    }),
  );
  return shares.length ? Math.max(...shares) : 1;
}

// veilOf says what keeps an element's words from being read, if anything does.
function veilOf(holder, words) {
  if (holder === refusedField()) return '';
  const writer = [holder, ...all('*', holder)].find((part) => nodesOf(part).some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim() && isTextShown(node)));
  const el = writer && textOf(writer).length * 2 > textOf(holder).length ? writer : holder;
  if (closest(el, (up) => blurs(styleOf(up).filter)) && !topDialog()) return 'blurred';
  const box = wordsBox(el, words);
  const stackAt = (dx, dy) => el.getRootNode().elementsFromPoint((box.left + box.right) / 2 + dx, (box.top + box.bottom) / 2 + dy);
  let stack = stackAt(0, 0);
  const isLaidOver = (other) => styleOf(other).position === 'absolute' && !holds(other, el) && hides(other, el, box);
  if (lineage(el, 6).some((up) => up.childElementCount < 100 && childrenOf(up).some(isLaidOver))) stack = allTakingHits(el, () => inView(el, stackAt));
  else if (stack.slice(0, Math.max(0, stack.indexOf(el))).some((layer) => hides(layer, el, box))) stack = inView(el, stackAt);
  else if (!stack.includes(el)) stack = meltsInto(el, lineage(el, Infinity)) || isSunk(el) ? inView(el, stackAt) : [];
  const depth = stack.indexOf(el);
  if (depth < 0) return '';
  const cover = stack.slice(0, depth).find((layer) => hides(layer, el, box));
  if (cover) return `covered by ${describe(cover)}`;
  // A table's rows are painted under their cells, but are never hit.
  const layers = stack.slice(depth).flatMap((layer) => (layer.matches('td, th') ? lineage(layer, 3).filter((up) => up.localName !== 'table') : layer));
  return el === writer && meltsInto(el, distinct([...layers, ...lineage(el, Infinity)])) ? 'in the colour of its background' : '';
}
