"""Plain Fudge, the toolkit by Steffan O'Sullivan, as each campaign sets it up."""
