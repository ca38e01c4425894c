// Dates, and picking one from a calendar.

const ISO_DATE = /^(\d{4})-(\d\d)-(\d\d)$/;

// monthNames are the whole and the short names of each month, in English and in the page's language.
const monthNames = memo(() => {
  const tongues = distinct(['en', /^[a-z]{2,3}(-[A-Za-z]{2})?$/.test(document.documentElement.lang) ? document.documentElement.lang : 'en']);
  const names = (month) => tongues.flatMap((tongue) => ['long', 'short'].map((style) => new Date(2001, month, 1).toLocaleString(tongue, { month: style }).toLowerCase().replace('.', '')));
  return [...Array(12).keys()].map((month) => [...names(month), ...(month === 8 ? ['sept'] : [])]);
});

// monthIn gives the month, from 1, that a text names first, or 0.
function monthIn(text) {
  const months = (text.toLowerCase().match(/\p{L}+/gu) || []).map((word) => monthNames().findIndex((names) => names.includes(word)) + 1);
  return months.find(Boolean) || 0;
}

// drawnValue is the text that an input shows. A mask may answer for `value` with less.
const drawnValue = (el) => (el.localName === 'input' ? Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, 'value').get.call(el) : '');

// What a mask showed in its empty field, on getting the focus.
const blanks = new WeakMap();

// datePattern is how a field says that it spells a date, such as dd/mm/yyyy, or ''.
function datePattern(entry) {
  if (/\byy/i.test(drawnValue(entry))) blanks.set(entry, drawnValue(entry));
  const said = ['placeholder', 'data-date-format', 'data-format', 'data-mask', 'data-inputmask-inputformat'].map((name) => attr(entry, name)).join(' ') + ` ${nameOf(entry)} ${blanks.get(entry) ?? ''}`;
  return said.toLowerCase().match(/\b(dd?|mm?|yyyy|yy)([./ -]+)(dd?|mm?)\2(dd?|yyyy|yy)\b/)?.[0] || '';
}

const spellDate = ({ year, month, day }, pattern) => pattern.replace(/y+|m+|d+/g, (part) => String({ y: year, m: month, d: day }[part[0]]).padStart(part.length, '0').slice(part === 'yy' ? 2 : 0));

// dateOf reads a date that can be read one way only, or in the order of a pattern.
function dateOf(text, pattern = '') {
  const numbers = (text.match(/\d+/g) || []).map(Number);
  const year = numbers.find((number) => number > 999);
  const [first, second, more] = numbers.filter((number) => number !== year);
  let [month, day] = [monthIn(text), first];
  if (month ? second !== undefined : more !== undefined || /\p{L}/u.test(text)) return null;
  if (!month) {
    const dayFirst = numbers[0] !== year && (first > 12 || (second <= 12 && /^d/.test(pattern)));
    if (numbers[0] !== year && first <= 12 && second <= 12 && first !== second && !/^[dm]/.test(pattern)) return null;
    [month, day] = dayFirst ? [second, first] : [first, second];
  }
  return new Date(year, month - 1, day).getDate() === day && month <= 12 && month > 0 ? { year, month, day } : null;
}

function showsDate(text, { year, month, day }) {
  const numbers = (text.match(/\d+/g) || []).map(Number);
  const take = (...wanted) => numbers.some((number, at) => wanted.includes(number) && numbers.splice(at, 1));
  return take(day) && (monthIn(text) ? monthIn(text) === month : take(month)) && (take(year, year % 100) || (!!monthIn(text) && !numbers.length));
}

const looksLikeDateField = (el) => /dialog|grid/.test(attr(el, 'aria-haspopup')) || lineage(el, 3).some((up) => /date|calendar|flatpickr/.test(marksOf(up)));

// calendar gives the month that is on show: its days in order, its year and month, and the box that holds it with its controls.
function calendar() {
  const isDay = (el) => /^\s*\d\d?\s*$/.test(el.textContent) && isShown(el);
  const cells = innermost(all('td, button, a, span, div, li, abbr, time').filter(isDay));
  const runs = cells.flatMap((cell, at) => {
    let length = 0;
    while (cells[at + length] && Number(cells[at + length].textContent) === length + 1) length++;
    return length >= 28 && length <= 31 ? [cells.slice(at, at + length)] : [];
  });
  const afloat = (days) => closest(days[0], (up) => /absolute|fixed/.test(styleOf(up).position));
  const [days] = preferring(runs, afloat);
  const grid = days && closest(days[0], (up) => holds(up, days.at(-1)));
  for (const box of lineage(grid, 7)) {
    const settings = all('select, input', box).filter(isShown).map((el) => valuesOf(el).join(' '));
    const title = `${textOf(box)} ${settings.join(' ')}`;
    const [year, month] = [Number(title.match(/(?<!\d)(19|2\d)\d\d(?!\d)/)?.[0]), monthIn(title)];
    if (year && month) return { days, year, month, box: lineage(box, 4).find((up) => up !== top() && turnersIn(up).length) || box };
  }
  return null;
}

const TURNS = [
  [-1, /\b(prev|previous|earlier|back|(chevron|arrow|angle|caret) left)\b|^[‹<←◀❮«]+$/],
  [1, /\b(next|later|forward|(chevron|arrow|angle|caret) right)\b|^[›>→▶❯»]+$/],
];

// turnersIn lists the controls that turn a calendar, with the months that each goes by.
function turnersIn(box) {
  const takesClicks = (el) => roleOf(el) || isClickable(el) || styleOf(el).cursor === 'pointer' || /\b(prev|next)\b/.test(marksOf(el));
  const mayTurn = (el) => isShown(el) && !isField(el) && !/\d/.test(textOf(el)) && !monthIn(textOf(el)) && takesClicks(el);
  const turning = (el) => {
    const words = [textOf(el), [nameOf(el), marksOf(el), ...hintsOf(el), ...Object.values(el.dataset ?? {})].join(' ')].map((text) => text.toLowerCase());
    const ways = TURNS.filter(([, pattern]) => words.some((text) => pattern.test(text)));
    return { el, way: ways.length === 1 && ways[0][0], far: /\b(year|super|double)\b/.test(words[1]), doubled: /^(«|»|<<|>>)$/.test(words[0]) };
  };
  const turners = outermost(all('*', box).filter((el) => mayTurn(el) && turning(el).way)).map(turning);
  const hasNearer = (turner) => turners.some((other) => other.way === turner.way && !other.far && !other.doubled);
  return turners.map((turner) => ({ el: turner.el, months: turner.way * (turner.far || (turner.doubled && hasNearer(turner)) ? 12 : 1) }));
}

// calendarMove gives the control to press next for a date, and in `month` the one on show. It is the day itself if `last` is set.
function calendarMove(date) {
  const shown = calendar();
  if (!shown) return { wait: 'opens no calendar' };
  const month = shown.year * 12 + shown.month;
  const away = date.year * 12 + date.month - month;
  const isOff = (el) => isDisabled(el) || lineage(el, 2).some((up) => /\b(disabled|unselectable)\b/.test(marksOf(up)));
  if (!away) return isOff(shown.days[date.day - 1]) ? { wait: 'has that day disabled in its calendar' } : { next: shown.days[date.day - 1], month, last: true };
  const fits = ({ el, months }) => months * away > 0 && Math.abs(months) <= Math.abs(away) && !isOff(el);
  const [turner] = turnersIn(shown.box).filter(fits).sort((a, b) => Math.abs(b.months) - Math.abs(a.months));
  return turner ? { next: turner.el, month } : { wait: 'has a calendar that cannot be turned to that month' };
}

// calendarButton gives the button beside a field that opens its calendar.
const calendarButton = (el) => lineage(parentOf(el), 2).flatMap(usable).find((one) => one !== el && /calendar|date|📅/i.test(`${nameOf(one)} ${marksOf(one)} ${hintsOf(one).join(' ')}`));

const calendarApply = () => calendar() && usable(calendar().box).find((el) => /^(ok|apply|done|set|select|confirm)$/i.test(nameOf(el)));

const dateFor = (el, value) => dateOf(value, datePattern(entryOf(el) || el));

// dateFault says what is wrong with a field whose date was picked, or gives ''.
function dateFault(el, value) {
  const held = valuesOf(entryOf(el) || el).join(' ');
  return !el.isConnected || showsDate(held, dateFor(el, value)) ? '' : `holds "${shorten(held, 60)}" after that day was picked in its calendar`;
}
