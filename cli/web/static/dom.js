// Descriptions of elements, and `render`, which makes the document match them.
//
// An element that is described again stays the same element. So it keeps the focus, what has been
// typed into it, and the finger that is on it.

/** @typedef {Record<string, any>} Props */
/** @typedef {{tag: string, props: Props, children: Described[]}} Tagged */
/** @typedef {Tagged | string} Described */
/** @typedef {Described | number | false | null | undefined | any[]} Child */

const SVG = "http://www.w3.org/2000/svg";
// The person changes these too, so each is set only when its description changes.
const PROPERTIES = new Set(["value", "checked"]);
const NOT_ATTRIBUTES = new Set(["key", "created", "updated"]);

/** @type {WeakMap<Node, Props>} */
const propsOf = new WeakMap();

/**
 * Describe an element, such as `h("p.note", {id: "x"}, "text")`. Text is always text.
 *
 * A prop is an attribute (absent if false, null or undefined; "aria-" ones keep their false), or:
 * - `key`: tells this element from its siblings, when those come and go;
 * - `onclick`, and so on: a listener;
 * - `vars`: CSS variables, such as `{"--count": 3}`;
 * - `drawing`: SVG or HTML that the program has written, as the whole content;
 * - `created`, `updated`: called with the element once it is in the document, and at each render.
 *
 * @param {string} selector a tag, and any classes
 * @param {Props | null} [props]
 * @param {...Child} children
 * @returns {Tagged}
 */
export function h(selector, props, ...children) {
  const [tag = "div", ...classes] = selector.split(".");
  const className = [...classes, props?.class].filter(Boolean).join(" ");
  return { tag, props: { ...props, class: className || null }, children: flatten(children) };
}

/**
 * The names whose condition holds, for a `class`.
 * @param {Record<string, unknown>} conditions
 */
export function classes(conditions) {
  return Object.keys(conditions)
    .filter((name) => conditions[name])
    .join(" ");
}

/** @type {WeakMap<object, Tagged>} */
const memory = new WeakMap();

/**
 * A description that is made, and rendered, only once for each `source`.
 * @param {object} source a part of the state, which is the same object until it changes
 * @param {() => Tagged} describe
 */
export function remembered(source, describe) {
  if (!memory.has(source)) memory.set(source, describe());
  return memory.get(source);
}

/**
 * Make these the children of `parent`.
 * @param {Element} parent
 * @param {...Child} children
 */
export function render(parent, ...children) {
  /** @type {(() => void)[]} */
  const afterwards = [];
  patchChildren(parent, flatten(children), afterwards);
  for (const call of afterwards) call();
}

/**
 * @param {any[]} children
 * @returns {Described[]}
 */
function flatten(children) {
  return children
    .flat(Infinity)
    .filter((child) => child || child === 0)
    .map((child) => (typeof child === "number" ? String(child) : child));
}

/**
 * What a description and an element share if they are the same: the key, or else the first class.
 * @param {string} tag
 * @param {Props} props
 */
function identity(tag, props) {
  return `${tag} ${props.key ?? props.class?.split(" ")[0] ?? ""}`;
}

/**
 * @param {Element} parent
 * @param {Described[]} children
 * @param {(() => void)[]} afterwards
 */
function patchChildren(parent, children, afterwards) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const node of parent.childNodes) {
    const props = propsOf.get(node) ?? {};
    const name = node instanceof Element ? identity(node.localName, props) : "";
    const alike = spare.get(name);
    if (alike) alike.push(node);
    else spare.set(name, [node]);
  }
  const nodes = children.map((child) => {
    const name = typeof child === "string" ? "" : identity(child.tag, child.props);
    return spare.get(name)?.shift() ?? create(parent, child);
  });
  // Removing comes first, so that no element that stays has to be moved.
  for (const node of [...spare.values()].flat()) node.remove();
  let next = parent.firstChild;
  nodes.forEach((node, index) => {
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
    const child = children[index];
    if (typeof child === "object") patch(/** @type {HTMLElement} */ (node), child, afterwards);
    else if (node.nodeValue !== child) node.nodeValue = child ?? "";
  });
}

/**
 * @param {Element} parent
 * @param {Described} child
 */
function create(parent, child) {
  if (typeof child === "string") return document.createTextNode(child);
  const isSvg = child.tag === "svg" || parent.namespaceURI === SVG;
  return isSvg ? document.createElementNS(SVG, child.tag) : document.createElement(child.tag);
}

/**
 * @param {HTMLElement} element
 * @param {Tagged} described
 * @param {(() => void)[]} afterwards
 */
function patch(element, { props, children }, afterwards) {
  const old = propsOf.get(element);
  if (props === old) return;
  propsOf.set(element, props);
  // A list's value needs its options.
  if (props.drawing === undefined) patchChildren(element, children, afterwards);
  for (const name of Object.keys({ ...old, ...props })) {
    if (props[name] !== old?.[name]) setProp(element, name, props[name]);
  }
  if (props.created && !old) afterwards.push(() => props.created(element));
  if (props.updated) afterwards.push(() => props.updated(element));
}

/**
 * @param {HTMLElement} element
 * @param {string} name
 * @param {any} value
 */
function setProp(element, name, value) {
  if (NOT_ATTRIBUTES.has(name)) return;
  if (name.startsWith("on")) {
    element.addEventListener(name.slice(2), dispatch, { passive: false });
  } else if (name === "vars") {
    for (const each in value) element.style.setProperty(each, value[each]);
  } else if (name === "drawing") {
    if (value !== undefined) element.innerHTML = value;
  } else if (PROPERTIES.has(name)) {
    Reflect.set(element, name, value ?? "");
  } else if (value === null || value === undefined) {
    element.removeAttribute(name);
  } else if (typeof value === "boolean" && !name.startsWith("aria-")) {
    element.toggleAttribute(name, value);
  } else {
    element.setAttribute(name, value);
  }
}

/** @param {Event} event */
function dispatch(event) {
  propsOf.get(/** @type {Node} */ (event.currentTarget))?.[`on${event.type}`]?.(event);
}
