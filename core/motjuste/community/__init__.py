"""What people teach the network, and who gets to see it. See docs/teaching.md."""

from motjuste.community.claims import Claim
from motjuste.community.consent import exportable
from motjuste.community.ledger import record
from motjuste.community.review import propose
from motjuste.community.rules import Manner, Status
from motjuste.community.teaching import forget, learn_accepted, teach

__all__ = ["Claim", "Manner", "Status", "exportable", "forget", "learn_accepted", "propose", "record", "teach"]
