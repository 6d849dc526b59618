export interface Editor {
  /** What goes into the composer. */
  element: HTMLElement;
  /** What takes the focus: `element`, or something within it. */
  input: HTMLElement;
  /** From the editor's own model, never from its DOM. */
  text(): string;
  /** What is sent, where that can differ from the text. */
  outgoing?(): string;
  set(text: string): void;
  onChange(listener: () => void): void;
}
