// Which page this is, by what it calls itself.

const FORM_WORDS = [/^(new|add|create|compose)$/, /^(edit|change|modify|update)$/, /^(delete|remove)$/];
const PAGE_FILLER = /^(the|a|an|of|all|my|your|php|html?)$/;

const keyWords = (text) => spaced(text).split(' ').filter((word) => word && !PAGE_FILLER.test(word)).map((word) => word.replace(/ies$/, 'y').replace(/(?<=[^s])s$/, ''));

// ownTitles gives what a page calls itself: its first headings, its title but for the site's name, and the end of its address.
function ownTitles() {
  const headings = shownHeadings().filter((el) => areaOf(el) === 'main' && levelOf(el) <= 2).slice(0, 2).map(textOf);
  const end = (location.hash.startsWith('#/') ? location.hash.replace(/\?.*/, '') : location.pathname).split('/').filter(Boolean).at(-1) || '';
  const parts = document.title.split(/ [-|–—·•‹›«»] /);
  return [...headings, ...parts.slice(0, Math.max(parts.length - 1, 1)).slice(0, 2), end.replace(/%20/g, ' ')];
}

const sameWord = (a, b) => a === b || FORM_WORDS.some((family) => family.test(a) && family.test(b));
const titlesWith = (name) => ownTitles().filter((title) => keyWords(name).every((word) => keyWords(title).some((other) => sameWord(word, other))));

// viewOf says whose records a name stands for: 'all', 'own', or '' if it does not say.
const viewOf = (name) => (/(^| )(my|your) /.test(spaced(name)) ? 'own' : /(^| )all /.test(spaced(name)) ? 'all' : '');
const namesView = (name) => !viewOf(name) || titlesWith(name).some((title) => viewOf(title) === viewOf(name));

// isPageAbout tells the list of a thing from the form that adds, edits or deletes one, and one's own from the list of all.
function isPageAbout(name) {
  const [wanted, fitting] = [keyWords(name), titlesWith(name)];
  const isOtherForm = (title) => FORM_WORDS.some((family) => family.test(keyWords(title)[0] || '') && !wanted.some((word) => family.test(word)));
  const isOtherView = (title) => !!viewOf(name) && !!viewOf(title) && viewOf(title) !== viewOf(name);
  return wanted.length > 0 && fitting.length > 0 && !fitting.some(isOtherView) && ![...fitting, ownTitles().at(-1)].some(isOtherForm);
}

// lookalike gives the page's text that has the same words as a name in another letter case or with other marks between them, or ''.
function lookalike(name) {
  const words = name.match(/[\p{L}\p{N}]+/gu);
  if (!words || !/\p{L}/u.test(name) || !mayShow(top(), words.join(' ')) || showing(top(), tidy(name)).length) return '';
  const pattern = new RegExp(`(?<![\\p{L}\\p{N}])${words.join('[^\\p{L}\\p{N}]*')}(?![\\p{L}\\p{N}])`, 'iu');
  return pageText().match(pattern)?.[0].replace(/\s+/g, ' ') || '';
}
