// What the page's two classic scripts put on `window`, as far as the modules use it.

declare const htmx: {
  ajax(
    verb: string,
    path: string,
    context: { source?: Element; target?: Element | string; swap?: string; values?: object },
  ): Promise<void>;
  defineExtension(name: string, extension: object): void;
  process(root: Element): void;
  swap(target: Element, html: string, how: { swapStyle: string; settleDelay?: number }): void;
  trigger(target: Element, event: string, detail?: object): void;
};

declare const Idiomorph: {
  morph(target: Element, content: string | Node | Node[], options?: object): void;
};
