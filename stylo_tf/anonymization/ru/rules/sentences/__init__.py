"""Splits and joins the sentences of dated texts. Those of today are cut by one measure in levelling."""
