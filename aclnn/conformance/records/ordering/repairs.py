"""What the public ATK files of sorts need before they can run."""

from aclnn.conformance.drafts.rules import on_atk, uncompared

# The chip promises no order among ties.
on_atk("aclnnTopk", uncompared("indicesOut"))
