// The styles that all components share, though each has a shadow root of its own.

const styles = new CSSStyleSheet();
const transparent = new CSSStyleSheet();
transparent.replaceSync(":host, :host > div { display: contents !important; }");
const addedStyles = [];

/** Makes a component's own element, which takes part in its parent's layout and has the kit's styles. */
export function prepare(model, container, tag, extraClass = "") {
  const shadow = container.getRootNode();
  shadow.adoptedStyleSheets = [styles, transparent];
  const element = document.createElement(tag);
  const dress = () => Object.assign(element, { className: `kit ${extraClass} ${model.classes}`, hidden: !model.visible });
  model.on(["classes", "visible"], dress);
  return dress();
}

export function addStyles(css) {
  addedStyles.push(css);
  styles.replaceSync(addedStyles.join("\n"));
}

export async function addKitStyles() {
  if (addedStyles.length) return;
  const response = await fetch(document.querySelector("#kit-styles").href);
  if (!response.ok) throw new Error(`kit.css: ${response.status}`);
  addStyles(await response.text());
}
