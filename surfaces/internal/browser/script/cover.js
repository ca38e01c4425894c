// Preparing a screenshot: secrets covered, checked elements measured.

// The elements that the step's checks looked at.
let marked = [];

const textRoots = () => (top() ? [top(), ...shadowHosts().map(shadowOf)] : []);
const fieldText = (el) => (el.localName === 'select' ? el.textContent : `${el.type === 'password' ? '' : el.value} ${attr(el, 'placeholder')}`);

// readable gives all the text in which a secret might show.
const readable = () => [...textRoots().map((root) => root.textContent), ...all(FIELD_TAGS).map(fieldText)].join('\n');

// secretRanges finds the secrets in the page's text, also where they run across elements.
function secretRanges(secrets) {
  const ranges = [];
  for (const root of textRoots()) {
    const text = root.textContent;
    const spans = secrets.flatMap((secret) => {
      const found = [];
      for (let at = text.indexOf(secret); at >= 0; at = text.indexOf(secret, at + secret.length)) found.push([at, at + secret.length]);
      return found;
    });
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    for (let node, start = 0; spans.length && (node = walker.nextNode()); start += node.length) {
      for (const [from, to] of spans) {
        if (from >= start + node.length || to <= start) continue;
        const range = new Range();
        range.setStart(node, Math.max(from - start, 0));
        range.setEnd(node, Math.min(to - start, node.length));
        ranges.push(range);
      }
    }
  }
  return ranges;
}

// secretBoxes gives the places in the viewport at which a secret can be read.
function secretBoxes(secrets) {
  if (!top() || !secrets.length) return [];
  const reveals = (el) => secrets.some((secret) => fieldText(el).includes(secret));
  const fields = all(FIELD_TAGS).filter(reveals).map(boxOf);
  return [...fields, ...secretRanges(secrets).flatMap((range) => [...range.getClientRects()])].map(inViewport).filter(Boolean);
}

function inViewport(box) {
  const part = overlap(box, viewport());
  return hasArea(part) ? { x: part.left, y: part.top, width: part.right - part.left, height: part.bottom - part.top } : null;
}

// survey brings the checked elements into view, and says where they and the secrets are.
function survey(secrets, scroll) {
  const faces = marked.filter((el) => el.isConnected).map(faceOf).filter((face) => face && face !== top());
  if (scroll && faces.length && !faces.some((face) => inViewport(boxOf(face)))) {
    faces[0].scrollIntoView({ block: 'center', behavior: 'instant' });
    forget();
  }
  const frames = top() ? framesIn(top()) : [];
  return {
    marks: faces.map((face) => inViewport(boxOf(face))).filter(Boolean),
    secrets: secretBoxes(secrets),
    frames: frames.filter((frame) => inViewport(boxOf(frame))).map((frame) => ({ key: frameKey(frame), origin: throughFrame(frame, { x: 0, y: 0 }) })),
  };
}
