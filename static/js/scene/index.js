// What the rest of the page may ask of the scene.

/** @param {object | null} _aims */
export function showAims(_aims) {}

/** @param {object[] | null} _steps */
export function showPlan(_steps) {}
